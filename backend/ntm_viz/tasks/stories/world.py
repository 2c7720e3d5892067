"""Stories as arrays, a batch at a time: drawing them at random, and where everything ends up."""

import numpy as np
from numpy.random import Generator

from ntm_viz.arrays import Int64Array, Mask

ANIMALS = ("cat", "dog", "fox", "owl")
THINGS = ("ball", "key", "book")
PLACES = ("kitchen", "garden", "office", "hall", "bedroom", "cellar")
VERBS = ("went", "took", "dropped")
WORDS = (*ANIMALS, *THINGS, *PLACES, *VERBS)
"""A word's number is its place here, which is also its input channel."""

FIRST_THING, FIRST_PLACE = len(ANIMALS), len(ANIMALS) + len(THINGS)
WENT, TOOK, DROPPED = map(WORDS.index, VERBS)
NOWHERE = NOBODY = -1
USUAL_VERBS = (0.5, 0.25, 0.25)


class World:
    """Where the animals and things of several stories are, as those stories are told."""

    def __init__(self, count: int) -> None:
        self.places = np.full((count, FIRST_PLACE), NOWHERE)
        """For each animal and then each thing, the number of a place's word."""
        self.holders = np.full((count, FIRST_PLACE), NOBODY)

    def tell(self, sentences: Int64Array) -> None:
        """sentences (B, 3): an animal, a verb, and a place or a thing.

        A thing is where its holder is. Once dropped, it stays where that animal was.
        """
        (animal, verb, last), rows = sentences.T, np.arange(len(sentences))
        goes = verb == WENT
        moving = (self.holders == animal[:, None]) | (np.arange(FIRST_PLACE) == animal[:, None])
        self.places = np.where(goes[:, None] & moving, last[:, None], self.places)
        rows, animal, verb, thing = rows[~goes], animal[~goes], verb[~goes], last[~goes]
        self.places[rows, thing] = self.places[rows, animal]
        self.holders[rows, thing] = np.where(verb == TOOK, animal, NOBODY)


def places_after(stories: Int64Array) -> Int64Array:
    """stories (B, L, 3) -> (B, animals and things): where each is at the end."""
    world = World(len(stories))
    for sentences in stories.transpose(1, 0, 2):
        world.tell(sentences)
    return world.places


def _choose(rng: Generator, weights: np.ndarray) -> Int64Array:
    """One column of each row, in proportion to its weight."""
    return np.asarray((weights / rng.exponential(size=weights.shape)).argmax(1))


def draw_stories(
    rng: Generator, count: int, length: int, varied: bool = False
) -> tuple[Int64Array, Int64Array]:
    """The stories (B, L, 3), and where everything ends up.

    An animal takes only a thing that nobody holds, after going somewhere, and drops only what it
    holds. Some `varied` stories break those rules, or dwell on a few words, as people's do.
    """
    world, stories, rows = World(count), np.zeros((count, length, 3), np.int64), np.arange(count)
    is_lopsided, is_lawless = varied & (rng.random((2, count)) < [[0.4], [0.25]])
    liking = np.where(is_lopsided[:, None], rng.exponential(size=(count, len(WORDS))), 1)
    shape = (count, len(ANIMALS), len(THINGS))
    pairs = liking[:, :FIRST_THING, None] * liking[:, None, FIRST_THING:FIRST_PLACE]
    for at in range(length):
        holders = world.holders[:, None, FIRST_THING:]
        can_take = (world.places[:, :FIRST_THING, None] != NOWHERE) & (holders == NOBODY)
        can_drop = holders == np.arange(FIRST_THING)[:, None]
        verb = WENT + _choose(rng, liking[:, WENT:] * USUAL_VERBS)
        allowed: Mask = np.where((verb == TOOK)[:, None, None], can_take, can_drop)
        allowed |= (is_lawless & (rng.random(count) < 0.5))[:, None, None]
        animal, thing = np.unravel_index(
            _choose(rng, (allowed * pairs).reshape(count, -1)), shape[1:]
        )
        goes = (verb == WENT) | ~allowed[rows, animal, thing]
        walker = _choose(rng, liking[:, :FIRST_THING])
        place = FIRST_PLACE + rng.integers(len(PLACES), size=count)
        going = [walker, np.full(count, WENT), place]
        stories[:, at] = np.where(goes, going, [animal, verb, FIRST_THING + thing]).T
        world.tell(stories[:, at])
    return stories, world.places


def draw_questions(
    rng: Generator, count: int, length: int, facts: int, varied: bool = False
) -> tuple[Int64Array, Int64Array]:
    """Stories, and for each an animal (one fact) or a thing (two) whose place it tells."""
    is_wanted = (np.arange(FIRST_PLACE) >= FIRST_THING) == (min(facts, length) == 2)
    stories, asked = np.zeros((0, length, 3), np.int64), np.zeros(0, np.int64)
    while len(asked) < count:
        drawn, places = draw_stories(rng, count + count // 4 + 4, length, varied)
        is_known = is_wanted & (places != NOWHERE)
        stories = np.concatenate([stories, drawn[is_known.any(1)]])
        asked = np.concatenate([asked, _choose(rng, is_known)[is_known.any(1)]])
    return stories[:count], asked[:count]
