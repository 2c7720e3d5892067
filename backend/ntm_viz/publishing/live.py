"""What the browser needs to run a model itself: its settings, its program and its labels."""

from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import ConfigDict, TypeAdapter

from ntm_viz.errors import Refusal
from ntm_viz.limits import MAX_STEPS
from ntm_viz.machines import machine_of
from ntm_viz.meaning.cache import AnyProbe, probe_of
from ntm_viz.meaning.check import standing_check
from ntm_viz.meaning.explain import describe_probe
from ntm_viz.meaning.program import worded_lines
from ntm_viz.model import Model
from ntm_viz.programs.driver import overrides_of
from ntm_viz.programs.learned import has_heads, learned_by
from ntm_viz.programs.phases import Phase
from ntm_viz.tasks.base import Task

TASKS = ("copy", "repeat-copy", "associative-recall", "ngrams", "priority-sort", "addition")
"""Those that `client/published/problems.js` lays out."""
LONGEST_OWN_INPUT = 400


def is_live(model: Model) -> bool:
    return machine_of(model.card.config)._runs_in_browser and (
        model.card.task in TASKS or model.card.task_outline is not None
    )


def answer_steps(task: Task[Any]) -> list[int]:
    """For a user's function, by the input's length from 1. It is 0 where there is no answer."""

    def steps(length: int) -> int:
        try:
            return len(task.encode(task.resolve({"length": length})).inputs[0]) - length - 1
        except Refusal:
            return 0

    return [steps(length) for length in range(1, LONGEST_OWN_INPUT + 1)]


def weights(model: Model) -> bytes:
    state = model.network.state_dict()
    return safetensors.numpy.save({name: each.contiguous().numpy() for name, each in state.items()})


def describe(model: Model) -> dict[str, Any]:
    """A `LiveModel` of `client/published/run.js`, without its weights."""
    return {
        "task": model.card.task,
        "has_memory": machine_of(model.card.config).has_memory,
        "config": model.card.config.model_dump(mode="json"),
        "grows": model.locations_for(MAX_STEPS) > model.card.config.memory_locations,
        "program": _program(model) if has_heads(model) else None,
        "labels": _labels(model) if has_heads(model) else None,
    }


def _labels(model: Model) -> dict[str, Any]:
    probe = probe_of(model)
    stored: TypeAdapter[Any] = TypeAdapter(
        AnyProbe, config=ConfigDict(arbitrary_types_allowed=True)
    )
    return {
        "probe": stored.dump_python(probe, mode="json") if probe and probe.usable else None,
        "summary": describe_probe(model),
    }


def _program(model: Model) -> dict[str, Any]:
    program, config = learned_by(model).program, model.card.config

    def named(phase: Phase) -> str:
        return f"{phase.kind},{phase.mark or ''}"

    def listed(values: dict[str, Any]) -> dict[str, Any]:
        return {name: np.asarray(each, float).tolist() for name, each in values.items()}

    return {
        "rules": [
            {
                "head": rule.head,
                "phase": named(rule.phase),
                "when": list(rule.when),
                "action": list(rule.action),
                "overrides": listed(
                    overrides_of(config, rule.head, rule.action, rule.transfers, rule.fitted)
                ),
            }
            for rule in program.rules
        ],
        "resting": {
            head: listed(overrides_of(config, head))
            for head in machine_of(config).head_names(config)
        },
        "condition": program.condition and vars(program.condition),
        "lines": [
            worded.to_dict() | {"rules": line.rules, "phase": named(line.phase)}
            for line, worded in zip(program.lines(), worded_lines(model), strict=True)
        ],
        "check": standing_check(model),
    }
