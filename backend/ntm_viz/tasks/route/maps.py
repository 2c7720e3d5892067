"""Maps as arrays, a batch at a time: drawing them at random, and their distances."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ntm_viz.arrays import Int64Array, Mask

STATIONS = 16
MAX_HOPS = 4
UNREACHABLE = STATIONS


class Maps(NamedTuple):
    """Stations are numbered from 0."""

    links: Int64Array  # (B, L, from and to)
    starts: Int64Array  # (B,)
    goals: Int64Array  # (B,)


def adjacency(links: Int64Array) -> Mask:
    """(B, S, S): true at [from, to] for each link."""
    linked = np.zeros((len(links), STATIONS, STATIONS), np.bool_)
    linked[np.arange(len(links))[:, None], links[..., 0], links[..., 1]] = True
    return linked


def distances(linked: Mask) -> Int64Array:
    """(B, S, S): the fewest links from one station to another, or `UNREACHABLE`."""
    reached = np.broadcast_to(np.eye(STATIONS, dtype=np.bool_), linked.shape)
    found, steps = np.where(reached, 0, UNREACHABLE), linked.astype(np.float32)
    for hops in range(1, STATIONS):
        reached = (reached @ steps > 0) & (found == UNREACHABLE)
        if not reached.any():
            break
        found[reached] = hops
    return found


def draw_maps(
    rng: Generator, count: int, length: int, loops: Int64Array | int, untidy: Mask | bool = False
) -> Maps:
    """A line with branches, and then `loops` links that join two stations already on the map.

    In an `untidy` map some branches point inwards or are cut off, and some links go both ways.
    """
    rows, stations = np.arange(count), np.arange(STATIONS)
    hops = np.minimum(1 + rng.integers(MAX_HOPS, size=(2, count)).max(0), length)
    # A map has enough stations never to run out of pairs to join.
    tree = np.clip(length - loops, np.maximum(hops, np.ceil(length**0.5) + 1), STATIONS - 1)
    inwards, cut_off, two_way = untidy * (rng.random((3, count)) - 0.4)
    links = np.zeros((count, length, 2), np.int64)
    linked = np.zeros((count, STATIONS, STATIONS), np.bool_)
    for at in range(length):
        newest = min(at + 1, STATIONS - 1)
        old, new = np.where(at < hops, at, rng.integers(newest, size=count)), np.full(count, newest)
        is_turned = (at >= hops) & (rng.random(count) < inwards)
        branch = np.where(is_turned, [new, old], [old, new])
        on_map = stations <= tree[:, None]
        is_free = on_map[:, :, None] & on_map[:, None] & ~linked & (stations[:, None] != stations)
        is_return = linked.transpose(0, 2, 1) & (rng.random(count) < two_way)[:, None, None]
        liking = (is_free * (1 + is_return + rng.random(linked.shape))).reshape(count, -1)
        is_branch = (at < tree) & ((at < hops) | (rng.random(count) > cut_off / 3))
        is_branch &= ~linked[rows, *branch]
        links[:, at] = np.where(is_branch, branch, np.divmod(liking.argmax(1), STATIONS)).T
        linked[rows, links[:, at, 0], links[:, at, 1]] = True

    # Loops make short cuts, so the question is any pair that is as near to `hops` apart as can be.
    apart = distances(linked)
    liking = np.where(apart <= hops[:, None, None], apart + rng.random(linked.shape), 0)
    starts, goals = np.divmod(liking.reshape(count, -1).argmax(1), STATIONS)
    names = rng.random((count, STATIONS)).argsort(1)
    shuffled = links[rows[:, None], rng.random((count, length)).argsort(1)]
    return Maps(names[rows[:, None, None], shuffled], names[rows, starts], names[rows, goals])
