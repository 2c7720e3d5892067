"""A trace as one HTML file that plays with no server and no network."""

import base64
import gzip
import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import parse_qs

from ntm_viz.errors import Refusal
from ntm_viz.model import Model
from ntm_viz.page import _all_styles, _plotly_script, modules, script_hash, strings, template
from ntm_viz.summary import summarise
from ntm_viz.tasks import TASKS
from ntm_viz.tasks.catalogue import describe_task
from ntm_viz.tracing.catalogue import describe_machines
from ntm_viz.tracing.trace import Trace

ENTRY = "ntm/player.js"
IMPORT = re.compile(r'\b(?:import|from) "(ntm/[^"]+)";')


def player_html(
    trace: Trace,
    *,
    scene: str = "",
    explanation: Mapping[str, Any] | None = None,
    model: Model | None = None,
) -> str:
    """The page's own view modules, styles and strings, inlined around the trace.

    `scene` is the text after a link's `#`. The player opens at its step, level, language and
    theme. Plotly is large, so only a player that opens at Figures has that level.
    """
    if not trace.is_whole:
        raise Refusal("needs_whole_trace", "fields")
    import_map = json.dumps({"imports": _inlined_modules()})
    return template("player.html").render(
        model=trace.model,
        scene=scene,
        explanation=explanation,
        summary=model and summarise(model).model_dump(mode="json"),
        plotly=_packed_plotly() if parse_qs(scene).get("level") == ["figures"] else "",
        tasks=[describe_task(model.task if model else TASKS[trace.task]).model_dump(mode="json")],
        machines=[machine.model_dump(mode="json") for machine in describe_machines()],
        import_map=import_map,
        import_map_hash=script_hash(import_map),
        entry=_data_url(f'import "{ENTRY}";'),
        styles=_all_styles(),
        strings=strings(without=("lesson", "errors")),
        trace=_packed(trace.to_safetensors()),
    )


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 1, mtime=0)).decode()


@cache
def _packed_plotly() -> str:
    return _packed(_plotly_script())


def _inlined_modules() -> dict[str, str]:
    paths, inlined, waiting = modules(), {}, [ENTRY]
    while waiting:
        if (name := waiting.pop()) not in inlined:
            source = paths[name].read_text("utf-8")
            inlined[name] = _data_url(source)
            waiting += IMPORT.findall(source)
    return inlined


def _data_url(script: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(script.encode()).decode()}"
