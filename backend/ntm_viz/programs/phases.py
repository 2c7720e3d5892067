"""What each step is for, told from the inputs' marks and the scored steps alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from ntm_viz.arrays import Float32Array, Int64Array, Mask
from ntm_viz.tasks.base import Task
from ntm_viz.tasks.strings import StringTask

NO_SYMBOL = -1
PRIORITY = "priority"
"""The channel that goes with a vector, where other marks take a step of their own."""


class Phase(NamedTuple):
    """`within` is a mark with the vectors that it opens; `at` is a mark that opens none."""

    kind: Literal["input", "within", "at", "output"]
    mark: str | None = None


@dataclass(frozen=True)
class Layout:
    """One run's steps."""

    width: int
    """How many of the input's channels are bits."""
    marks: list[str | None]
    vectors: Mask
    """The steps that give a vector of bits."""
    scored: Mask
    priorities: Float32Array | None
    symbols: Int64Array | None = None
    """For a task on symbols, the number of the one given at each step, or `NO_SYMBOL`."""

    @cached_property
    def given(self) -> Int64Array:
        """The same, for any task."""
        return np.full(len(self.marks), NO_SYMBOL) if self.symbols is None else self.symbols

    @cached_property
    def phases(self) -> dict[Phase, Int64Array]:
        """Each one's steps, in the order in which they begin."""
        found: dict[Phase, list[int]] = {}
        opened = Phase("input")
        for step, mark in enumerate(self.marks):
            if mark and self.vectors[step + 1 : step + 2].any():
                phase = opened = Phase("within", mark)
            elif mark:
                phase = Phase("at", mark)
            else:
                phase = opened if self.vectors[step] else Phase("output")
            found.setdefault(phase, []).append(step)
        return {phase: np.array(steps) for phase, steps in found.items()}

    @cached_property
    def ages(self) -> Int64Array:
        """For each step, how many have passed since its phase last began."""
        begins = np.array([mark is not None for mark in self.marks])
        for steps in self.phases.values():
            begins[steps[np.diff(steps, prepend=-2) > 1]] = True
        steps = np.arange(len(begins))
        return steps - np.maximum.accumulate(steps * begins)


def is_stream(task: Task[Any]) -> bool:
    """Whether it predicts as the input comes, where others answer after it."""
    return task.vector_width is None


def layout_of(task: Task[Any], inputs: Float32Array, scored: Mask | None = None) -> Layout:
    """Raw inputs have no scored steps: their answer is the blank steps after the last mark."""
    width = task.input_size - len(task.input_marks)
    channels = dict(zip(task.input_marks, inputs[:, width:].T, strict=True))
    priorities = channels.pop(PRIORITY, None) if task.has_priorities else None
    marks: list[str | None] = [None] * len(inputs)
    for name, channel in reversed(channels.items()):
        for step in np.flatnonzero(channel):
            marks[step] = name
    marked = np.array([mark is not None for mark in marks])
    if is_stream(task):
        return Layout(width, marks, ~marked, ~marked if scored is None else scored, priorities)
    blank = ~inputs.any(1)
    # In a batch of strings, one may be longer than the others, and begin its answer later.
    if scored is None or isinstance(task, StringTask):
        last_given = np.flatnonzero(~blank).max(initial=0)
        scored = (np.arange(len(inputs)) > last_given) & marked.any()
    vectors = ~marked & ~(scored & blank)
    if not isinstance(task, StringTask):
        return Layout(width, marks, vectors, scored, priorities)
    symbols = np.where(vectors, inputs[:, :width].argmax(1), NO_SYMBOL)
    return Layout(width, marks, vectors, scored, priorities, symbols)


def bit_string(bits: Mask) -> str:
    return "".join("01"[int(bit)] for bit in bits)
