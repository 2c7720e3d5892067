"""Multiplication's steps, and how people write a product."""

import numpy as np
import pytest

from ntm_viz.tasks import find_task
from ntm_viz.tasks.reader import read_problem
from tests.support.checks import refused

TASK = find_task("multiplication")


@pytest.mark.parametrize("length", [1, 4, 20])
def test_the_answer_is_the_product_of_the_spread_digits(length):
    episodes = TASK.draw_for_training(np.random.default_rng(0), length, 100)
    assert not episodes.inputs[:, : 2 * length : 2].any()
    places = 2 ** np.arange(2 * length)
    a, b = (episodes.inputs[:, 1 : 2 * length : 2, n] @ places[:length][::-1] for n in (0, 1))
    np.testing.assert_array_equal(episodes.targets[:, episodes.scored, 0] @ places, a * b)


@pytest.mark.parametrize(
    "text",
    [
        *(f"1,900{sign}23" for sign in (" × ", "*", "x", " X ", "·", " times ", "乘以")),
        "Homework\r\n\r\n1900\r\n* 23\r\n43700",
        "a = 1900, b = 0b10111",
        "1900 × 23 = 43,700",
    ],
)
def test_a_product_as_people_write_it(text):
    assert read_problem(TASK, text) == {"a": "1900", "b": "23"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("19 × 23 = 42", "wrong_product"),
        ("19 + 23", "not_two_numbers"),
        ("19 ** 23", "not_two_numbers"),
        ("0x19 × 2", "bad_number"),
        (f"{2**120} × 1", "too_many_binary_digits"),
    ],
)
def test_what_is_no_product_is_refused(text, cause):
    with refused(cause):
        read_problem(TASK, text)
