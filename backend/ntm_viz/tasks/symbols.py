"""Symbols: as text, as numbers, as one-hot steps, and drawn at random."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ntm_viz.arrays import Float32Array, Int64Array, Mask
from ntm_viz.tasks.base import Episodes, P, Task

HAND_MADE_SHARE = 0.25
LONGEST_PERIOD = 4
CONTROL_PICTURES = 0x2400
# Symbols count as equally common while the commonest is within so many standard errors of that.
STANDARD_ERRORS = 3


class Alphabet:
    """Converts between text and the numbers of its symbols, a whole batch at a time."""

    def __init__(self, symbols: str) -> None:
        self.symbols = symbols
        self._codes = _code_points(symbols)
        # The last entry stands for every larger code point.
        self._numbers = np.full(int(self._codes.max()) + 2, -1, np.int16)
        self._numbers[self._codes] = np.arange(len(symbols))

    def __len__(self) -> int:
        return len(self.symbols)

    def numbers(self, text: str) -> NDArray[np.int16]:
        """Each character's place in the alphabet, or -1 if it has none."""
        return self._numbers.take(_code_points(text), mode="clip")

    def stranger(self, text: str) -> str | None:
        """The first character that is not in the alphabet."""
        return text.lstrip(self.symbols)[:1] or None

    def texts(self, numbers: Int64Array) -> list[str]:
        """(B, L) -> B strings."""
        joined, length = self._codes[numbers].tobytes().decode("utf-32-le"), numbers.shape[1]
        return [joined[row * length : (row + 1) * length] for row in range(len(numbers))]


def visible(symbol: str) -> str:
    """A symbol as the page draws it, so that a space or a tab can be seen."""
    return chr(CONTROL_PICTURES + ord(symbol)) if symbol < " " else symbol.strip() or "␣"


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def varied_symbols(
    rng: Generator, count: int, length: int, size: int, share: float = HAND_MADE_SHARE
) -> Int64Array:
    """Mostly fair draws. The rest are lopsided, in runs or periodic, as people's strings are."""
    symbols = rng.integers(size, size=(count, length))
    places = np.arange(length)
    for row, kind in enumerate((rng.random(count) * 3 / share).tolist()):
        if kind < 1:
            symbols[row, rng.random(length) < 1.2 * rng.random()] = rng.integers(size)
        elif kind < 2:
            is_fresh = rng.random(length) < 0.5 * rng.random()
            symbols[row] = symbols[row, np.maximum.accumulate(places * is_fresh)]
        elif kind < 3:
            symbols[row] = symbols[row, places % rng.integers(1, LONGEST_PERIOD + 1)]
    return symbols


def chance_of(counts: NDArray[np.floating]) -> float:
    """The share that is right if one always says the commonest symbol, from each one's count."""
    total, even = float(counts.sum()), 1 / max(1, int((counts > 0).sum()))
    if not total:
        return 1.0
    commonest = float(counts.max()) / total
    noise = STANDARD_ERRORS * (even * (1 - even) / total) ** 0.5
    return even if commonest - even <= noise else commonest


@dataclass(frozen=True)
class SymbolEpisodes(Episodes):
    """Each step's output is one symbol, chosen by a softmax. A target of zeros is not scored."""

    has_symbols: ClassVar[bool] = True

    has_end: bool
    """Whether the last output channel ends an answer."""
    wanted: Int64Array
    """(B,): the symbols in each true answer, with its end, even if it has too few steps."""
    is_too_long: Mask | bool = False
    """(B,): true where the steps hold more symbols than the true answer, with no end to say so."""

    @property
    def sizes(self) -> Int64Array:
        return self.wanted

    def wrong(self, logits: Float32Array) -> Int64Array:
        """It scores the answer as it is read, so whatever follows the model's own end is lost."""
        said = logits.argmax(2)
        is_right = (
            np.take_along_axis(self.nearest_to(logits).targets, said[..., None], 2)[..., 0] > 0
        )
        if self.has_end:
            ends = (said == logits.shape[2] - 1) & self.targets.any(2)
            is_right &= ends.cumsum(1) - ends == 0
        return np.asarray(np.maximum(self.wanted - is_right.sum(1), self.is_too_long))

    def cost_bits(self, logits: Float32Array) -> NDArray[np.float64]:
        scored = logits[:, self.scored].astype(np.float64)
        surprise = np.logaddexp.reduce(scored, axis=2, keepdims=True) - scored
        targets = self.nearest_to(logits).targets
        return np.asarray((targets[:, self.scored] * surprise).sum((1, 2)) / np.log(2))

    def margins(self, logits: Float32Array) -> Float32Array:
        rows = self.targets.any(2)
        scored, is_target = logits[rows], self.nearest_to(logits).targets[rows] > 0
        return np.asarray(scored[is_target] - np.where(is_target, -np.inf, scored).max(1))

    @property
    def guessing_cost(self) -> float:
        return float(self.targets.sum() / len(self.targets) * np.log2(self.targets.shape[2]))


class SymbolTask(Task[P]):
    """A task whose inputs are one-hot symbols, and whose outputs are a softmax."""

    has_symbols = True
    symbols_a_step: ClassVar[int] = 1
    """How many one-hot symbols an input holds."""

    @abstractmethod
    def symbol_names(self, problem: dict[str, Any] | None) -> tuple[list[str], list[str]]:
        """What the input's channels and the output's stand for, apart from any marks."""

    def last_symbol(self, problem: dict[str, Any]) -> int | None:
        """The output channel with which this problem's answer ends, if that is known."""
        return None

    def chances(self, logits: Float32Array) -> Float32Array:
        powers = np.exp(logits - logits.max(-1, keepdims=True))
        return np.asarray(powers / powers.sum(-1, keepdims=True))

    def decided(self, outputs: Float32Array) -> Mask:
        return np.asarray(outputs.argmax(1)[:, None] == np.arange(self.output_size))

    def rescaling(self) -> dict[str, Any]:
        """A one-hot symbol differs from a blank step as it is."""
        return {}


def places_of(lengths: Int64Array) -> tuple[Int64Array, Int64Array]:
    """For strings of these lengths, joined: each symbol's string, and its place in that."""
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return rows, np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]


def lengths_of(texts: Sequence[str]) -> Int64Array:
    return np.fromiter(map(len, texts), np.int64, len(texts))
