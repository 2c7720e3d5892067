"""Addition: see two numbers in binary, high digit first; write their sum, low digit first."""

import re
from abc import abstractmethod
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator
from pydantic import Field

from ntm_viz.arrays import Float32Array
from ntm_viz.errors import Refusal
from ntm_viz.moved import moved
from ntm_viz.tasks.base import Episodes, Problem, Task, Trial, check_steps, prompt_then_answer
from ntm_viz.tasks.bits import fair_bits, to_array, to_strings, varied_bits
from ntm_viz.tasks.reader._sums import MAX_DIGITS, WHOLE, read_sum, read_sum_line
from ntm_viz.tasks.reader.notation import PLAIN
from ntm_viz.tasks.registry import registered
from ntm_viz.tasks.sequences import delimited

_RETIRED = ("TWO", "SUM")
__getattr__ = moved(__name__, **dict.fromkeys(_RETIRED, "tasks.reader._retired"))

MAX_CHARACTERS = MAX_DIGITS

Whole = Annotated[int, Field(ge=0)] | Annotated[str, Field(max_length=MAX_CHARACTERS)]


class AdditionProblem(Problem):
    """Give `a` and `b`, or `length`: how many binary digits."""

    a: Whole | None = Field(None, description="A whole number, or its decimal digits.")
    b: Whole | None = None


def _number(given: int | str | None, field: str) -> int:
    if isinstance(given, int):
        return given
    text = (given or "").translate(PLAIN).strip()
    if not re.fullmatch(WHOLE, text):
        raise Refusal("not_a_whole_number", field, found=given or "")
    return int(re.sub(r"\D", "", text))


def episodes(digits: Float32Array) -> Episodes:
    """digits (B, L, 2), high digit first."""
    count, length, _ = digits.shape
    answer, carry = np.zeros((count, length + 1, 1), np.float32), np.zeros(count, np.float32)
    for place, column in enumerate(digits.sum(2).T[::-1]):
        carry, answer[:, place, 0] = np.divmod(column + carry, 2)
    answer[:, length, 0] = carry
    return prompt_then_answer(delimited(digits), answer)


def _full_length(rng: Generator, digits: Float32Array) -> Float32Array:
    """The longer number has no leading zero, unless it is 0."""
    short = np.flatnonzero(~digits[:, 0].any(1) & (digits.shape[1] > 1))
    digits[short, 0, rng.integers(2, size=len(short))] = 1
    return digits


class TwoNumbers(Task[AdditionProblem]):
    """A task on two whole numbers in binary, whose answer comes low digit first."""

    input_marks = ("delimiter",)
    vector_width = 2
    answer_channels = slice(0, 0)  # Through its carry, a digit may rest on every lower pair.
    input_size = 3
    output_size = 1
    training_lengths = range(1, 21)
    alignment = "backwards"
    problem_type = AdditionProblem

    @abstractmethod
    def episodes(self, digits: Float32Array) -> Episodes:
        """digits (B, L, 2), high digit first."""

    @abstractmethod
    def check_size(self, digits: int) -> None:
        """Refuse numbers with this many binary digits, if that is too many."""

    def random_digits(self, rng: Generator, length: int, count: int) -> Float32Array:
        return _full_length(rng, fair_bits(rng, count, length, 2))

    def draw(self, rng: Generator, length: int, count: int, **options: int) -> Episodes:
        return self.episodes(self.random_digits(rng, length, count))

    def spell_out(self, problem: AdditionProblem, rng: Generator) -> dict[str, Any]:
        """As decimal strings, since JSON readers round large numbers."""
        for name in "ab":
            problem.check_one_of(name)
        if problem.a is None and problem.b is None:
            digits = self.random_digits(rng, problem.length or self.example_length, 1)
            a, b = (int(bits, 2) for bits in to_strings(digits[0].T))
        else:
            a, b = _number(problem.a, "problem.a"), _number(problem.b, "problem.b")
        self.check_size(max(a, b).bit_length())
        return {"a": str(a), "b": str(b)}

    def encode(self, problem: dict[str, Any]) -> Episodes:
        numbers = int(problem["a"]), int(problem["b"])
        length = max(*numbers, 1).bit_length()
        return self.episodes(to_array([f"{number:0{length}b}" for number in numbers]).T[None])

    def read_answer(self, problem: dict[str, Any], outputs: Float32Array) -> str:
        return str(int(to_strings((outputs[::-1].T > 0.5).astype(np.float32))[0], 2))


@registered
class Addition(TwoNumbers):
    """The Neural GPU paper's first task, given a digit pair at a time."""

    name = "addition"
    description = "add two numbers in binary"
    editor_lengths = (1, 120)
    example_length = 8
    trials = (Trial(20), Trial(40), Trial(120))
    sweep = (1, 2, 5, 10, 15, 20, 22, 25, 30, 40, 60, 80, 120)
    line_example = "19 + 23"

    def episodes(self, digits: Float32Array) -> Episodes:
        return episodes(digits)

    def check_size(self, digits: int) -> None:
        check_steps(2 * digits + 2)

    def draw_for_training(self, rng: Generator, length: int, count: int) -> Episodes:
        """With long carries and unequal lengths, which coin flips hardly ever give."""
        digits, places = varied_bits(rng, count, length, 2), np.arange(length)
        kind, cut = rng.random((count, 1)), rng.integers(length, size=(count, 1))
        carries_on = (kind < 0.2) & (
            places < np.maximum(cut, rng.integers(length, size=(count, 1)))
        )
        digits[..., 1] = np.where(carries_on, 1 - digits[..., 0], digits[..., 1])
        digits[..., 1] *= (kind < 0.8) | (places >= cut)
        swapped = np.where(rng.random((count, 1, 1)) < 0.5, digits, digits[..., ::-1])
        return episodes(_full_length(rng, swapped))

    def _read_lines(self, text: Any) -> dict[str, Any]:
        return read_sum(text)

    def read_line(self, line: str, problem: dict[str, Any]) -> bool:
        return read_sum_line(line, problem)
