"""A map and its question as a machine's steps, and how an answer is scored.

The steps are the links, the question, the thinking steps, and five steps for the answer. The answer
ends when the goal is named, so the number of steps does not give its length away.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ntm_viz.arrays import Float32Array, Int64Array
from ntm_viz.tasks.route.maps import MAX_HOPS, STATIONS, Maps, adjacency, distances
from ntm_viz.tasks.symbols import SymbolEpisodes

MARKS = ("question", "think", "answer")
ANSWER_STEPS = MAX_HOPS + 1
_ONE_HOT = np.eye(STATIONS, dtype=np.float32)


@dataclass(frozen=True, kw_only=True)
class RouteEpisodes(SymbolEpisodes):
    maps: Maps
    to_goal: Int64Array
    """(B, S): how many links each station is from the goal."""

    def nearest_to(self, logits: Float32Array) -> Self:
        """Where several routes are shortest, the target is the one that the model prefers."""
        rows, here, linked = np.arange(len(logits)), self.maps.starts, adjacency(self.maps.links)
        targets = self.targets.copy()
        targets[:, -ANSWER_STEPS] = _ONE_HOT[here]
        for step in range(-MAX_HOPS, 0):
            is_nearer = linked[rows, here] & (self.to_goal < self.to_goal[rows, here][:, None])
            goes_on = np.asarray(is_nearer.any(1))
            best = np.where(is_nearer, logits[:, step], -np.inf).argmax(1)
            here = np.where(goes_on, best, here)
            targets[:, step] = _ONE_HOT[here] * goes_on[:, None]
        return replace(self, targets=targets)

    def with_hints(self) -> Self:
        """Thinking step k should name the stations that reach the goal by k links.

        The hints stop once they have named the start.
        """
        rows, linked = np.arange(len(self.targets)), adjacency(self.maps.links)
        is_thinking, targets = self.inputs[0, :, -2] > 0, self.targets.copy()
        reached = _ONE_HOT[self.maps.goals] > 0
        for hops, step in enumerate(np.flatnonzero(is_thinking), 1):
            reached = np.asarray((linked & reached[:, None]).any(2))
            reached &= hops <= self.to_goal[rows, self.maps.starts][:, None]
            targets[:, step] = reached / np.maximum(1, reached.sum(1, keepdims=True))
        return replace(self, targets=targets, scored=self.scored | is_thinking)


def episodes(maps: Maps, thinking_steps: int) -> RouteEpisodes:
    """A step's channels are one station, a second station, and the marks."""
    count, length, _ = maps.links.shape
    steps, rows = length + 1 + thinking_steps + ANSWER_STEPS, np.arange(count)
    answering = steps - ANSWER_STEPS
    inputs = np.zeros((count, steps, 2 * STATIONS + len(MARKS)), np.float32)
    inputs[:, :length, : 2 * STATIONS] = _ONE_HOT[maps.links].reshape(count, length, -1)
    question = np.concatenate([_ONE_HOT[maps.starts], _ONE_HOT[maps.goals]], 1)
    inputs[:, length : answering + 1, : 2 * STATIONS] = question[:, None]
    inputs[:, length, -3] = inputs[:, length + 1 : answering, -2] = inputs[:, answering, -1] = 1

    to_goal = distances(adjacency(maps.links))[rows, :, maps.goals]
    blank = np.zeros((count, steps, STATIONS), np.float32)
    scored, wanted = np.arange(steps) >= answering, to_goal[rows, maps.starts] + 1
    unsolved = RouteEpisodes(inputs, blank, scored, False, wanted, maps=maps, to_goal=to_goal)
    return unsolved.nearest_to(blank)
