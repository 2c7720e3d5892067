"""Stories: see a story's sentences and then a question; take three hops, and name a place.

    The cat took the key. The cat went to the garden. Where is the key?    ->    garden

A sentence is one step, with a 1 in the channel of each of its words.
"""

import re
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.random import Generator
from pydantic import Field

from ntm_viz.arrays import Float32Array, Int64Array
from ntm_viz.errors import Refusal
from ntm_viz.messages import MESSAGES
from ntm_viz.tasks.base import Episodes, Problem, Trial
from ntm_viz.tasks.registry import registered
from ntm_viz.tasks.stories.language import SPELLING, WHERE, Sentence, has_verb, sentences_in
from ntm_viz.tasks.stories.world import (
    FIRST_PLACE,
    NOWHERE,
    PLACES,
    WORDS,
    draw_questions,
    places_after,
)
from ntm_viz.tasks.symbols import SymbolEpisodes, SymbolTask

HOPS = 3
MAX_SENTENCES, MAX_SENTENCE_CHARACTERS = 40, 200
ONE_FACT_SHARE = 0.15
_LINE_NUMBER = re.compile(r"^\W*+\d++")

MESSAGES.update(
    unknown_word="'{found}' is not a word that stories use. They know: {known}.",
    not_a_sentence="'{found}' is not a sentence that stories use. Write as in: The cat went to "
    "the garden. The cat took the key. The cat dropped the key. Where is the key?",
    one_question="Ask one question, such as: Where is the key?",
    question_in_story="Give the question in `question`, and only statements in `story`.",
    no_story="Tell at least one sentence, such as: The cat went to the garden.",
    too_many_sentences="A story may have at most {limit} sentences.",
    story_does_not_say="The story does not answer '{question}' Say where an animal went, and "
    "which animal took a thing.",
    story_names_no_place="Nobody has gone anywhere yet. Add a sentence such as: The cat went to "
    "the garden.",
)

Text = Annotated[str, Field(max_length=MAX_SENTENCE_CHARACTERS)]


class StoriesProblem(Problem):
    """Give `story` and `question`, in English or Chinese; or `length`: how many sentences."""

    length: int | None = Field(None, ge=1, le=MAX_SENTENCES, description="Draw this many.")
    facts: Literal[1, 2] | None = Field(
        None, description="Whether a drawn question is about an animal (1) or a thing (2)."
    )
    story: list[Text] | None = Field(None, min_length=1, max_length=MAX_SENTENCES, fail_fast=True)
    question: Text | None = Field(None, description="Default: about a thing, if one has a place.")


def episodes(stories: Int64Array, asked: Int64Array) -> Episodes:
    """stories (B, L, 3), asked (B,). Only the last hop's answer is scored."""
    count, length, _ = stories.shape
    rows, steps = np.arange(count), length + 1 + HOPS
    inputs = np.zeros((count, steps, len(WORDS) + 1), np.float32)
    np.put_along_axis(inputs[:, :length], stories, 1, 2)
    inputs[rows, length, asked] = inputs[:, length, WHERE] = 1
    targets = np.zeros((count, steps, len(PLACES)), np.float32)
    targets[rows, -1, places_after(stories)[rows, asked] - FIRST_PLACE] = 1
    return SymbolEpisodes(inputs, targets, np.arange(steps) == steps - 1, False, np.ones_like(rows))


@registered
class Stories(SymbolTask[StoriesProblem]):
    """In the manner of the first two bAbI tasks (Weston et al. 2015), from our own generator."""

    name = "stories"
    description = "answer a question about a story"
    input_marks = ("where",)
    vector_width = len(WORDS)
    input_size = len(WORDS) + 1
    output_size = len(PLACES)
    symbols_a_step = 3
    answer_channels = slice(0, 0)  # Swapping a word for the next would make no sentence.
    training_lengths = range(1, 21)
    editor_lengths = (1, MAX_SENTENCES)
    example_length = 6
    trials = tuple(
        Trial(length, 1000, options={"facts": facts})
        for length, facts in ((10, 1), (10, 2), (20, 2), (40, 2))
    )
    sweep = (2, 4, 6, 8, 10, 15, 20, 25, 30, 40)
    sweep_options: ClassVar[dict[str, int]] = {"facts": 2}
    problem_type = StoriesProblem
    line_example = "The cat went to the garden. Where is the cat?"

    def draw(self, rng: Generator, length: int, count: int, **options: int) -> Episodes:
        return episodes(*draw_questions(rng, count, length, options.get("facts", 2)))

    def draw_for_training(self, rng: Generator, length: int, count: int) -> Episodes:
        easy = rng.binomial(count, ONE_FACT_SHARE)
        parts = [draw_questions(rng, n, length, f, True) for n, f in ((easy, 1), (count - easy, 2))]
        return episodes(*map(np.concatenate, zip(*parts, strict=True)))

    def nearest_length(self, length: int) -> int:
        return min(length, MAX_SENTENCES)

    def spell_out(self, problem: StoriesProblem, rng: Generator) -> dict[str, Any]:
        """Each sentence is returned in its usual words, in the language that it was given in."""
        problem.check_one_of("story")
        asked = list(sentences_in(problem.question or "", "problem.question"))
        if problem.story is None:
            size = problem.length or self.example_length
            (drawn,), (subject,) = draw_questions(rng, 1, size, problem.facts or 2)
            told = [Sentence(tuple(words), "en") for words in drawn.tolist()]
            asked = asked or [Sentence((WHERE, subject), "en")]
        elif problem.facts is None:
            told = _told(problem.story)
        else:
            raise Refusal("either_or", "problem.facts", first="story", second="facts")
        return {"story": [*map(str, told)], "question": str(_question(told, asked))}

    def encode(self, problem: dict[str, Any]) -> Episodes:
        (question,) = sentences_in(problem["question"], "problem.question")
        return episodes(_as_batch(_told(problem["story"])), np.array(question.words[1:]))

    def read_answer(self, problem: dict[str, Any], outputs: Float32Array) -> str:
        """The likeliest place, in the question's language."""
        (question,) = sentences_in(problem["question"], "problem.question")
        return SPELLING[question.language][FIRST_PLACE + int(outputs[-1].argmax())]

    def symbol_names(self, problem: dict[str, Any] | None) -> tuple[list[str], list[str]]:
        return [*WORDS], [*PLACES]

    @property
    def chance(self) -> float:
        return 1 / len(PLACES)

    def _read_lines(self, text: Any) -> dict[str, Any]:
        """A line with no verb above the story is a title. Lines may be numbered."""
        found: list[Sentence] = []
        for line in text.lines:
            if not (found or has_verb(line.text) or line is text.lines[-1]):
                text.skip(line, "text")
                continue
            for sentence in sentences_in(_LINE_NUMBER.sub("", line.text), "text"):
                found.append(sentence)
                _check_length(len(found) - 1, "text")
        story, asked = ([str(s) for s in found if s.is_question == kind] for kind in (False, True))
        _check_length(len(story), "text")
        if len(asked) > 1 or (asked and not story):
            raise Refusal("one_question" if story else "no_story", "text")
        return {"story": story, "question": "".join(asked)} if story else {}


def _as_batch(told: list[Sentence]) -> Int64Array:
    return np.array([[sentence.words for sentence in told]])


def _check_length(sentences: int, field: str) -> None:
    if sentences > MAX_SENTENCES:
        raise Refusal("too_many_sentences", field, limit=MAX_SENTENCES)


def _told(story: list[str]) -> list[Sentence]:
    told = [
        sentence
        for at, text in enumerate(story)
        for sentence in sentences_in(text, f"problem.story.{at}")
    ]
    _check_length(len(told), "problem.story")
    if any(sentence.is_question for sentence in told) or not told:
        raise Refusal("question_in_story" if told else "no_story", "problem.story")
    return told


def _question(told: list[Sentence], asked: list[Sentence]) -> Sentence:
    """The one that was asked, if the story answers it, or else one that it does answer."""
    known = np.flatnonzero(places_after(_as_batch(told))[0] != NOWHERE).tolist()
    if not (asked or known):
        raise Refusal("story_names_no_place", "problem.story")
    question, *others = asked or [Sentence((WHERE, known[-1]), told[-1].language)]
    if others or not question.is_question:
        raise Refusal("one_question", "problem.question")
    if question.words[1] not in known:
        raise Refusal("story_does_not_say", "problem.question", question=str(question))
    return question
