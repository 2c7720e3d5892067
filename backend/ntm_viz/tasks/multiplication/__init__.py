"""Multiplication: see two numbers in binary, high digit first; write the product, low digit first.

A pair of zeros comes before each pair of digits, so the prompt is as long as the product.
For 3 × 2:

    a  0 1 0 1
    b  0 1 0 0    ->    0 1 1 0, which is 6 from its low digit up
"""

import operator
import re
from typing import Any

import numpy as np
from numpy.random import Generator

from ntm_viz.arrays import Float32Array
from ntm_viz.errors import Refusal
from ntm_viz.messages import MESSAGES
from ntm_viz.tasks.addition import TwoNumbers
from ntm_viz.tasks.base import Episodes, Trial, prompt_then_answer
from ntm_viz.tasks.bits import to_strings
from ntm_viz.tasks.reader._sums import Operation, read_sum
from ntm_viz.tasks.registry import registered
from ntm_viz.tasks.sequences import delimited

MAX_DIGITS = 120
HAND_MADE_SHARE = 0.4
_TIMES = re.compile(
    r"[×✕·⋅]|(?<!\*)\*(?!\*)|乘以?|\btimes\b|(?<![^\W\d])(?<!\b0)x(?= ?\d)|(?<=0)x(?= )", re.I
)
_OTHER_SIGN = re.compile(r"(?:^|\d) ?(?:[+加^]|\*\*) ?\d")
_MULTIPLYING = Operation(_TIMES, operator.mul, "wrong_product")

MESSAGES.update(
    too_many_binary_digits="A number has {found} binary digits, and the limit is {limit}.",
    wrong_product="The numbers do not multiply to {found}. Correct it, or leave the result out.",
)


def hand_made_numbers(rng: Generator, count: int, length: int) -> Float32Array:
    """(B, L), high digit first: dense, sparse, periodic and short numbers, 0 and 1 among them."""
    places, shape = np.arange(length), (count, 1)
    density = rng.choice([0, 0.1, 0.5, 0.5, 0.8, 0.95, 1, 1], shape)
    digits = rng.random((count, length)) < density
    period = np.where(rng.random(shape) < 0.2, rng.integers(2, 5, shape), length)
    digits = np.take_along_axis(digits, places % period, 1)
    first = np.where(rng.random(shape) < 0.4, rng.integers(length + 1, size=shape), 0)
    return np.asarray((digits & (places >= first)) | (places == first), np.float32)


@registered
class Multiplication(TwoNumbers):
    """The task that the Neural GPU is known for."""

    name = "multiplication"
    description = "multiply two numbers in binary"
    editor_lengths = (1, MAX_DIGITS)
    example_length = 5
    trials = (Trial(20, 1000), Trial(40), Trial(100))
    sweep = (1, 2, 5, 10, 15, 20, 25, 30, 40, 60, 100)
    line_example = "19 × 23"

    def episodes(self, digits: Float32Array) -> Episodes:
        count, length, _ = digits.shape
        products = [
            int(a, 2) * int(b, 2)
            for a, b in zip(to_strings(digits[..., 0]), to_strings(digits[..., 1]), strict=True)
        ]
        answer = np.array([[n >> place & 1 for place in range(2 * length)] for n in products])
        spread = np.zeros((count, 2 * length, 2), np.float32)
        spread[:, 1::2] = digits
        return prompt_then_answer(delimited(spread), answer[..., None].astype(np.float32))

    def draw_for_training(self, rng: Generator, length: int, count: int) -> Episodes:
        """With the long carries and unequal lengths that people try and coin flips hardly give."""
        made = np.stack([hand_made_numbers(rng, count, length) for _ in "ab"], -1)
        is_made = rng.random((count, 1, 1)) < HAND_MADE_SHARE
        return self.episodes(np.where(is_made, made, self.random_digits(rng, length, count)))

    def check_size(self, digits: int) -> None:
        if digits > MAX_DIGITS:
            raise Refusal("too_many_binary_digits", "problem", found=digits, limit=MAX_DIGITS)

    def _read_lines(self, text: Any) -> dict[str, Any]:
        if other := next((line for line in text.lines if _OTHER_SIGN.search(line.text)), None):
            raise text.refusal("not_two_numbers", other)
        return read_sum(text, _MULTIPLYING)
