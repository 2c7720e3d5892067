"""The replies that a site holds for what the browser cannot run."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from typing import Any, cast

from ntm_viz.errors import Refusal
from ntm_viz.machines import machine_of
from ntm_viz.meaning.explain import explanation_for_player
from ntm_viz.meaning.retrieval import RetrievalRequest, plan_retrieval, soft_and_hard
from ntm_viz.model import Model
from ntm_viz.page import frontend_folder
from ntm_viz.publishing import lesson, live
from ntm_viz.publishing.lesson import Body
from ntm_viz.summary import ModelDetail
from ntm_viz.tracing.encoding import to_json
from ntm_viz.tracing.requests import RunRequest
from ntm_viz.tracing.run import run

LARGEST_COMPARED = 120
"""Compare's larger problems would make the site many times as large."""
ANSWER_FIELDS = ["outputs", "targets", "scored", "optimal"]
READ_FIELDS = ["read_heads.weighting", "read_at"]


class Recordings:
    """`lists` has each model's `Recording`s of `client/published/recordings.js`."""

    def __init__(self, models: dict[str, Model], details: dict[str, ModelDetail]) -> None:
        self.models, self.details = models, details
        self.lists: dict[str, list[dict[str, Any]]] = {name: [] for name in models}
        self.files: dict[str, bytes] = {}
        """Gzipped, by name."""

    def record_all(self) -> None:
        examples = json.loads((frontend_folder() / "data" / "examples.json").read_bytes())
        for name, model in self.models.items():
            if not live.is_live(model):
                for problem in (None, examples.get(model.card.task)):
                    self._record_whole({"model": name, "problem": problem})
                for problem in self._compared_problems(model.card.task):
                    self._record_answer({"model": name, "problem": problem})
        for stop in (stop for page in lesson.pages() for stop in lesson.stops_of(page)):
            self._record_stop(stop)

    def _record_stop(self, stop: dict[str, Any]) -> None:
        base, shown, beside = lesson.requests_of(stop, self.models.__getitem__)
        for body in (*([base] if stop["scene"].get("changes") else []), shown, *beside):
            if not live.is_live(self.models[body["model"]]):
                self._record_whole(body)
        if stop["picture"] == "retrieval":
            plan = plan_retrieval(self.models[base["model"]], RetrievalRequest(**base))
            self._record_whole(base)["retrieval"] = self._keep(to_json(soft_and_hard(plan)))

    def _compared_problems(self, task: str) -> Iterator[Body]:
        points = [p for each in self.details.values() if each.task == task for p in each.by_size]
        for length in sorted({point.length for point in points}):
            if length <= LARGEST_COMPARED:
                yield {"length": length, "seed": 0, **points[0].options}

    def _record_whole(self, body: Body) -> dict[str, str]:
        """Returns its files. The plain LSTM's run is recorded too, as Story shows both."""
        body = {name: value for name, value in body.items() if value is not None}
        model, listed = self.models[body["model"]], self.lists[body["model"]]
        if found := next((each for each in listed if each["request"] == body), None):
            return cast(dict[str, str], found["files"])
        request = RunRequest(**body)
        files = {"run": self._keep(run(model, request).to_safetensors())}
        if not request.fields and (explanation := explanation_for_player(model, request)):
            files["explain"] = self._keep(to_json(explanation))
        listed.insert(0, {"request": body, "is_whole": not request.fields, "files": files})
        for name, other in self.models.items():
            is_rival = machine_of(other.card.config).is_rival and other.card.task == model.card.task
            if is_rival and not live.is_live(other) and not request.fields:
                self._record_whole({"model": name, "problem": body.get("problem")})
        return files

    def _record_answer(self, body: Body) -> None:
        """What Compare draws. A model that cannot take the problem has its refusal recorded."""
        model, recording = self.models[body["model"]], {"request": body, "is_whole": False}
        table = machine_of(model.card.config).table
        fields = ANSWER_FIELDS + [name for name in READ_FIELDS if name in table]
        try:
            trace = run(model, self._with_enough_memory(model, RunRequest(**body, fields=fields)))
            recording |= {"files": {"run": self._keep(trace.to_safetensors())}}
        except Refusal as refusal:
            recording |= {"files": {}, "refusal": refusal._to_detail()}
        self.lists[model.id].append(recording)

    @staticmethod
    def _with_enough_memory(model: Model, request: RunRequest) -> RunRequest:
        """As `pages/compare/runs.js` chooses it."""
        config, task = model.card.config, model.task
        episodes = task.encode(task.resolve(request.problem or {}))
        needed = int(episodes.scored.argmax()) + 2
        is_fixed = task.has_symbols or config.learned_memory or not machine_of(config).has_memory
        if is_fixed or needed <= config.memory_locations:
            return request
        return request.model_copy(update={"memory_locations": 1 << (needed - 1).bit_length()})

    def _keep(self, content: bytes) -> str:
        # A host that saw ".gz" might tell the browser to unpack it first.
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.bin"
        self.files[name] = gzip.compress(content, 6, mtime=0)
        return name
