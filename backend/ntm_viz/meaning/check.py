"""The check of a model's program, and what the program makes of one run."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ntm_viz.arrays import Float32Array
from ntm_viz.meaning.following import find_needed
from ntm_viz.meaning.runs import Run
from ntm_viz.model import Model
from ntm_viz.moved import moved
from ntm_viz.programs.driver import drive
from ntm_viz.programs.learned import learned_by
from ntm_viz.programs.phases import Layout, is_stream

__getattr__ = moved(__name__, COST_SLACK="meaning.released")


def check_program(run: Run, layout: Layout, targets: Float32Array | None) -> dict[str, Any]:
    """The reply's `check`, for a run in which the controller moves the heads."""
    learned = learned_by(run.model)
    logits = drive(run.model, learned.program, layout, run.spec).logits[layout.scored]
    task = run.model.task
    free, driven = run.outputs[layout.scored], task.chances(logits)
    changed = task.decided(free) != task.decided(driven)
    added_cost = None
    if is_stream(task) and targets is not None:
        added_cost = _cost(driven, targets[layout.scored]) - _cost(free, targets[layout.scored])
    return standing_check(run.model) | {
        "changed_bits": int((changed.any(1) if task.has_symbols else changed).sum()),
        "forced_steps": int(np.any(list(find_needed(run, layout).values()), axis=0).sum()),
        "added_cost_bits": added_cost,
    }


def standing_check(model: Model) -> dict[str, Any]:
    """The part of it that holds for every run."""
    learned = learned_by(model)
    return {
        "survives": learned.check.holds and bool(learned.program.rules),
        "trials": [asdict(trial) for trial in learned.check.trials],
        "harmless_lines": [
            number
            for number, line in enumerate(learned.program.lines())
            if not line.is_heading and line.rules[0] in learned.check.harmless_rules
        ],
        "counts_symbols": model.task.has_symbols,
    }


def _cost(outputs: Float32Array, targets: Float32Array) -> float:
    chances = np.where(targets > 0.5, outputs, 1 - outputs)
    return float(-np.log2(chances.clip(1e-7)).sum())
