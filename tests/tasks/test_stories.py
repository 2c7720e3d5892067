"""Stories: their answers, their words in both languages, and how people write them."""

import numpy as np
import pytest

from ntm_viz.tasks import find_task
from ntm_viz.tasks.reader import read_text
from ntm_viz.tasks.stories.world import PLACES, WORDS
from tests.support.checks import refused

TASK = find_task("stories")
KEY = {
    "story": ["The cat took the key.", "The cat went to the garden."],
    "question": "Where is the key?",
}
IN_CHINESE = {"story": ["猫拿起了钥匙。", "猫去了花园。"], "question": "钥匙在哪里？"}


def expected(**problem):
    full = TASK.resolve(problem)
    episodes = TASK.encode(full)
    return TASK.expected_answer(full, episodes.targets[0, episodes.scored])


def place_by_looking_back(sentences, asked):
    """A second way to the answer: the last sentence on the thing, then that animal's last move."""
    if about := [
        at for at, words in enumerate(sentences) if asked in words and "went" not in words
    ]:
        last = sentences[about[-1]]
        if asked in WORDS[4:7]:
            asked = next(word for word in last if word in WORDS[:4])
            sentences = sentences[: about[-1]] if "dropped" in last else sentences
    moves = [words for words in sentences if {asked, "went"} <= words]
    return (moves[-1] & set(PLACES)).pop()


@pytest.mark.parametrize("length", [1, 2, 7, 20])
def test_drawn_stories_have_the_right_answers(length):
    rng = np.random.default_rng(0)
    for episodes in TASK.draw_for_training(rng, length, 200), TASK.draw(rng, length, 50, facts=1):
        assert episodes.scored.tolist() == [False] * (length + 3) + [True]
        for inputs, targets in zip(episodes.inputs, episodes.targets, strict=True):
            *told, (asked,) = (
                {WORDS[at] for at in np.flatnonzero(row[:-1])} for row in inputs[: length + 1]
            )
            assert PLACES[targets[-1].argmax()] == place_by_looking_back(told, asked)


def test_a_dropped_thing_stays_and_the_answer_is_in_the_questions_language():
    later = ["The cat dropped the key.", "The cat went to the hall."]
    assert expected(**KEY) == expected(**KEY | {"story": KEY["story"] + later}) == "garden"
    assert (expected(**IN_CHINESE), expected(story=KEY["story"])) == ("花园", "garden")
    assert expected(story=["猫头鹰去了地窖", "猫去了卧室"], question="猫头鹰在哪") == "地窖"


@pytest.mark.parametrize(
    ("text", "problem", "skipped"),
    [
        ("The cat took the key. The cat went to the garden. Where is the key?", KEY, 0),
        ("the CAT took the key the cat went to the garden where's the key", KEY, 0),
        (
            "A cat's day\r\n\r\n1. Cat picked up the key\r\n2. cat,went,garden\r\nWhere is the key",
            KEY,
            1,
        ),
        ("Where is the key?\n- The cat took the key;\n- then the cat moved to the garden!", KEY, 0),
        ("猫拿起了钥匙。猫去了花园。钥匙在哪里？", IN_CHINESE, 0),
        ("故事一\n小猫把钥匙拿走了，然后猫跑到花园。\n钥匙在哪儿呢", IN_CHINESE, 1),
    ],
)
def test_a_story_as_people_write_it(text, problem, skipped):
    reading = read_text(TASK, text)
    assert (reading.problem, len(reading.skipped)) == (problem, skipped)


@pytest.mark.parametrize(
    ("text", "cause", "said"),
    [
        ("The cow went to the garden.", "unknown_word", "'cow'.*cat, dog, fox, owl, ball.*cellar"),
        ("大象去了花园。", "unknown_word", "'大象'.*猫、狗"),
        ("The key took the cat.", "not_a_sentence", "key took cat"),
        ("The cat went to the key.", "not_a_sentence", "cat went key"),
        ("The cat went. The dog went to the hall.", "not_a_sentence", "cat went dog"),
        ("The cat took the key. Where is the key?", "story_does_not_say", "Where is the key"),
        ("The cat took the key.", "story_names_no_place", "Nobody"),
        ("Where is the cat?", "no_story", "at least one"),
        ("Cat went hall. Where is the cat? Where is the dog?", "one_question", "one question"),
        ("The cat went to the hall. " * 41, "too_many_sentences", "40"),
    ],
    ids=range(10),
)
def test_what_is_no_story_is_refused(text, cause, said):
    with refused(cause) as caught:
        read_text(TASK, text)
    assert caught.match(said)
