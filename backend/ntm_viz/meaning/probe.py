"""A linear probe that reads an input back out of one location's numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ntm_viz.arrays import Float32Array
from ntm_viz.meaning.effect import Use, find_steering, measure_use
from ntm_viz.meaning.examples import Example, draw_examples
from ntm_viz.meaning.runs import FOCUSED, Mask, Run
from ntm_viz.model import Model
from ntm_viz.programs.phases import Layout
from ntm_viz.programs.ridge import Region, Ridge

LAGS = (0, 1)
USABLE = 0.9
"""The share of held-out vectors that must come back with every bit right."""
SURE = 0.1
"""Bits are fitted as ±1. A blend of vectors puts some near 0, and a faint true bit is at ±0.25."""
DISTURBED = 0.1
"""A later write with this weight on a location may have replaced what was there."""
CLEARLY_NEARER = 0.7
"""A blend of two symbols is about as far from both, and gets no label."""
LEAST_CODES = 8
TRIALS_OF_USE = 16
"""The runs in which memory is edited, for an effort of 1."""


class Writer(NamedTuple):
    """A write head, and how many steps after an input it stores that input."""

    head: int
    lag: int


class Reading(NamedTuple):
    """What the probe makes of some locations."""

    bits: Mask
    priority: Float32Array | None
    is_code: Mask


@dataclass(frozen=True)
class Probe:
    """Fitted to what one write head stores."""

    writer: Writer
    width: int
    accuracy: float
    decode: Ridge
    """To the bits as ±1, and then the priority if there is one."""
    vectors: Region
    marks: dict[str, Region]
    use: Use | None = None
    """Measured only if the probe is accurate."""
    symbols: tuple[int, ...] = ()
    """For a task on symbols, those that a location can be said to hold."""

    @property
    def usable(self) -> bool:
        return self.accuracy >= USABLE and bool(self.use and self.use.phases)

    def read(self, codes: Float32Array) -> Reading:
        """codes (K, M)."""
        if self.symbols:
            return self._read_symbols(codes)
        decoded = self.decode(codes)
        bits, rest = decoded[:, : self.width], decoded[:, self.width :]
        meanings = np.hstack([np.sign(bits), rest.clip(-1, 1)])
        is_code = (np.abs(bits) > SURE).all(1) & (self.vectors.distance(meanings, codes) < 1)
        return Reading(bits > 0, rest[:, 0] if rest.shape[1] else None, is_code & _filled(codes))

    def _read_symbols(self, codes: Float32Array) -> Reading:
        """The symbol whose usual code is nearest. An alphabet may be wider than a location."""
        one_hot = np.eye(self.width, dtype=np.bool_)[list(self.symbols)]
        meanings = np.where(one_hot, np.float32(1), np.float32(-1))
        distances = self.vectors.distance(meanings, codes[:, None])
        nearest, second = np.sort(np.c_[distances, np.full(len(codes), np.inf)], axis=1).T[:2]
        is_code = (nearest < 1) & (nearest < CLEARLY_NEARER * second) & _filled(codes)
        return Reading(one_hot[distances.argmin(1)], None, is_code)

    def is_mark(self, mark: str, codes: Float32Array) -> Mask:
        if mark not in self.marks:
            return np.zeros(len(codes), np.bool_)
        return (self.marks[mark].distance(codes[:, :0], codes) < 1) & _filled(codes)


def _filled(codes: Float32Array) -> Mask:
    """Empty and wiped locations have one number throughout."""
    return np.asarray(np.ptp(codes, axis=1) > 1e-3)


class _Sample(NamedTuple):
    code: Float32Array
    meaning: Float32Array
    mark: str | None
    held_out: bool
    step: int


def fit_probe(model: Model, effort: int = 1) -> Probe | None:
    """The best for any head and lag. None if no head puts inputs into single locations."""
    samples: dict[Writer, list[_Sample]] = defaultdict(list)
    rng, examples = np.random.default_rng(0), draw_examples(model)
    first = list(islice(examples, TRIALS_OF_USE * effort))
    trials = [(example.run, example.layout) for example in first]
    writers = range(sum(head.writes for head in first[0].run.heads))
    steering = [find_steering(head, trials) for head in writers]
    for example in chain(first, examples):
        for writer, sample in _samples(example, rng, steering):
            samples[writer].append(sample)
    found: list[Probe] = []
    # A model that needs only every second symbol may store no others.
    for parity in (None, 0, 1) if first[0].layout.symbols is not None else (None,):
        for writer, own in samples.items():
            due = [each for each in own if each.mark or parity in (None, each.step % 2)]
            if (probe := _fit(writer, due, trials)) and probe.accuracy >= USABLE:
                # A location can hold an input and the one before, and the model may use only one.
                use = measure_use(*writer, trials, steering[writer.head], parity)
                probe = replace(probe, use=use)
            if probe and (parity is None or probe.usable):
                found.append(probe)
        if any(probe.usable for probe in found):
            break
    return max([probe for probe in found if probe.use] or found, key=_merit, default=None)


def _merit(probe: Probe) -> tuple[bool, float, float]:
    return probe.usable, probe.use.share if probe.use else 0, probe.accuracy


def _samples(
    example: Example, rng: np.random.Generator, steering: Sequence[tuple[int, ...]]
) -> Iterator[tuple[Writer, _Sample]]:
    """Each stored input as it was written, and as it stood at some later step."""
    run, layout, memory, held_out = example
    writers = [head for head in run.heads if head.writes]
    # A head that waits at a symbol may smudge what it wrote last, which the probe must still read.
    stores = [~np.isin(layout.given, own) for own in steering]
    weightings = [head.weighting * own[:, None] for head, own in zip(writers, stores, strict=True)]
    written = np.max(weightings, axis=0) > DISTURBED
    meanings = 2 * run.inputs[:, : layout.width] - 1
    if layout.priorities is not None:
        meanings = np.column_stack([meanings, layout.priorities])
    given = layout.vectors | np.array([mark is not None for mark in layout.marks])
    for number, head in enumerate(writers):
        for step in np.flatnonzero(head.peak[: given.sum() + max(LAGS)] > FOCUSED).tolist():
            place = head.place[step]
            lasts = np.append(written[step + 1 :, place], True).argmax()
            codes = memory[np.array([step, step + rng.integers(lasts + 1)]), place]
            for lag in LAGS:
                if (source := step - lag) >= 0 and given[source] and stores[number][source]:
                    for code in codes:
                        sample = _Sample(
                            code, meanings[source], layout.marks[source], held_out, source
                        )
                        yield Writer(number, lag), sample


def _fit(writer: Writer, samples: list[_Sample], trials: list[tuple[Run, Layout]]) -> Probe | None:
    def chosen(mark: str | None, held_out: bool) -> tuple[Float32Array, Float32Array]:
        some = [each for each in samples if each.mark == mark and each.held_out == held_out]
        return np.array([each.code for each in some]), np.array([each.meaning for each in some])

    (codes, meanings), (unseen, answers) = chosen(None, False), chosen(None, True)
    if min(len(codes), len(unseen)) < LEAST_CODES:
        return None
    width, decode = trials[0][1].width, Ridge.fit(codes, meanings)
    marks = {
        mark: Region.fit(own[:, :0], own)
        for mark in {each.mark for each in samples}
        if mark and len(own := chosen(mark, False)[0]) >= LEAST_CODES
    }
    seen = np.flatnonzero((meanings > 0).any(0)) if trials[0][1].symbols is not None else ()
    region, symbols = Region.fit(meanings, codes), tuple(map(int, seen))
    probe = Probe(writer, width, 0, decode, region, marks, symbols=symbols)
    is_right = (probe.read(unseen).bits == (answers > 0)[:, :width]).all(1)
    return replace(probe, accuracy=float(is_right.mean()))
