"""The runs that the lesson shows, as requests. The page makes the same from `data/lesson.json`."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from ntm_viz.machines import machine_of
from ntm_viz.meaning.code import code_for
from ntm_viz.meaning.requests import plan_explanation
from ntm_viz.model import Model
from ntm_viz.page import frontend_folder
from ntm_viz.tasks import TASKS
from ntm_viz.tracing.requests import RunRequest
from ntm_viz.tracing.run import run
from ntm_viz.tracing.trace import Trace

Body = dict[str, Any]
"""Of `/run`."""


def pages() -> list[dict[str, Any]]:
    return list(json.loads((frontend_folder() / "data" / "lesson.json").read_bytes()))


def stops_of(page: dict[str, Any]) -> list[dict[str, Any]]:
    """A stop takes from its page whatever it leaves out."""
    return [
        page | stop | {"scene": {"model": "copy"} | page["scene"] | stop.get("scene", {})}
        for stop in page["stops"]
    ]


def requests_of(
    stop: dict[str, Any], find: Callable[[str], Model]
) -> tuple[Body, Body, list[Body]]:
    """The run without interventions, the one that the stop is about, and those beside it."""
    scene = stop["scene"]
    base = {
        "model": scene["model"],
        "problem": scene.get("input"),
        "memory_locations": scene.get("locations"),
    }
    changed = _interventions(find(scene["model"]), RunRequest(**base), scene.get("changes", []))
    beside = [base | other for other in stop.get("beside", [])]
    return base, base | changed | stop.get("request", {}), beside


def blank_notes(trace: Trace) -> list[Body]:
    """The override that blanks what each thinking step writes."""
    marks, width = TASKS[trace.task].input_marks, trace.write_heads[0].add.shape[1]
    thinking = np.flatnonzero(trace.inputs[:, marks.index("think") - len(marks)]).tolist()
    span = {"from_step": thinking[0], "to_step": thinking[-1]}
    return [{"head": "write:0", **span, "add": [0] * width}]


def _interventions(model: Model, base: RunRequest, changes: list[dict[str, Any]]) -> Body:
    """As `toRequest` in the page's `core/changes.js`."""
    if not changes:
        return {}
    untouched, config = run(model, base), model.card.config
    body: Body = {"overrides": [], "memory_edits": []}
    for change in changes:
        kind, value, first = change["kind"], change["value"], change["from"]
        last = untouched.total_steps - 1 if change["to"] is None else change["to"]
        if kind == "program":
            body |= {"drive": "program", "skip_lines": value}
        elif kind == "notes":
            body["overrides"] += blank_notes(untouched)
        elif kind == "put":
            plan = plan_explanation(model, base)
            body["memory_edits"].append(code_for(plan, value, first, change["vector"]))
        elif kind == "wipe":
            steps = range(first, last + 1)
            body["memory_edits"] += [{"step": at, "location": value, "values": 0} for at in steps]
        else:
            if kind == "pin":
                kind, value = "weighting", np.eye(untouched.memory_locations or 0)[value].tolist()
            heads = machine_of(config).head_names(config)
            body["overrides"] += [
                {"head": head, "from_step": first, "to_step": last, kind: value}
                for head in heads
                if change["head"] in (head, "all")
            ]
    return body
