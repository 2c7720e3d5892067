"""Every file of a site."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from ntm_viz.messages import MESSAGES
from ntm_viz.model import Model
from ntm_viz.page import _all_styles, _plotly_script, frontend_folder, strings, template
from ntm_viz.publishing import live
from ntm_viz.publishing.bundle import bundle
from ntm_viz.publishing.recordings import LARGEST_COMPARED, Recordings
from ntm_viz.store import Store
from ntm_viz.summary import ModelDetail, ModelSummary, summarise
from ntm_viz.tasks.catalogue import describe_task
from ntm_viz.tracing.catalogue import describe_machines
from ntm_viz.tracing.encoding import to_json
from ntm_viz.training.by_size import points_of

ENTRY = "ntm/published.js"


def site_files(store: Store, own: Sequence[str] = ()) -> dict[str, bytes]:
    """By path. All but `index.html` lie under a digest, so a browser never mixes two versions."""
    added = [store.get(name) for name in own]
    shipped = [model for model in store.models() if not store.is_own(model.id)]
    static = _models({model.id: model for model in (*shipped, *added)}, store) | _page()
    digest = hashlib.sha256(b"".join(name.encode() + static[name] for name in sorted(static)))
    folder = f"static/{digest.hexdigest()[:12]}"
    html = template("index.html").render(static=folder, is_published=True)
    return {f"{folder}/{name}": each for name, each in static.items()} | {
        "index.html": html.encode()
    }


def _page() -> dict[str, bytes]:
    script, words = bundle(ENTRY), strings()
    # On a server, a refusal comes with its English words.
    words["en"] |= {f"error.{c}": MESSAGES[c] for c in re.findall(r'refusal\("(\w+)"', script)}
    for table in words.values():
        # A string whose key begins with "published." replaces the one that speaks of a server.
        table |= {
            key.partition(".")[2]: table[key] for key in table if key.startswith("published.")
        }
    return {
        "page.js": script.encode(),
        "style.css": _all_styles().encode(),
        "strings.json": to_json(words),
        "plotly/plotly.min.js": _plotly_script(),
        **{
            f"data/{path.name}": path.read_bytes()
            for path in (frontend_folder() / "data").iterdir()
        },
    }


def _models(models: dict[str, Model], store: Store) -> dict[str, bytes]:
    def detail(model: Model) -> ModelDetail:
        points = points_of(model, list(models.values()))
        return summarise(model, store.is_own(model.id)).model_copy(update={"by_size": points})

    details = {name: detail(model) for name, model in models.items()}
    recordings = Recordings(models, details)
    recordings.record_all()
    made = {f"recordings/{name}": content for name, content in recordings.files.items()}
    for name, model in models.items():
        made[f"models/{name}/detail.json"] = details[name].model_dump_json().encode()
        made[f"models/{name}/recordings.json"] = to_json(recordings.lists[name])
        if live.is_live(model):
            made[f"models/{name}/live.json"] = to_json(live.describe(model))
            made[f"models/{name}/weights.safetensors"] = live.weights(model)
    return made | {"site.json": to_json(_catalogue(models, details))}


def _catalogue(models: dict[str, Model], details: dict[str, ModelDetail]) -> dict[str, Any]:
    tasks = {model.card.task: model.task for model in models.values()}
    listed, running = set(ModelSummary.model_fields), list(filter(live.is_live, models.values()))
    own_tasks = {model.card.task for model in running} - set(live.TASKS)
    return {
        "tasks": [describe_task(task).model_dump(mode="json") for task in tasks.values()],
        "machines": [machine.model_dump(mode="json") for machine in describe_machines()],
        "models": [each.model_dump(mode="json", include=listed) for each in details.values()],
        "live": [model.id for model in running],
        "answer_steps": {name: live.answer_steps(tasks[name]) for name in sorted(own_tasks)},
        "largest_compared": LARGEST_COMPARED,
    }
