"""A task from a string to a string: its symbols, a delimiter, and then the answer's symbols."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.random import Generator
from pydantic import Field

from ntm_viz.arrays import Float32Array, Int64Array, Mask
from ntm_viz.errors import Refusal
from ntm_viz.limits import MAX_STEPS
from ntm_viz.outline import StringOutline
from ntm_viz.tasks.base import Episodes, Problem, Trial, check_steps
from ntm_viz.tasks.calls import quoted
from ntm_viz.tasks.symbols import Alphabet, SymbolEpisodes, SymbolTask, lengths_of, places_of

EXAMPLE_LENGTH = 8
# The page draws every location at every step, so it offers only runs of up to so many steps.
MOST_STEPS_OFFERED = 610


class TextProblem(Problem):
    """Give `text` or `length`."""

    text: str | None = Field(None, max_length=MAX_STEPS, description="A symbol a character.")


class StringTask(SymbolTask[TextProblem]):
    """Rebuilt from a model's card, it stands in for a function that is not loaded."""

    has_targets = False
    input_marks = ("delimiter",)
    problem_type = TextProblem
    outline: StringOutline
    alphabet: ClassVar[Alphabet]
    answer_alphabet: ClassVar[Alphabet]

    def symbol_names(self, problem: dict[str, Any] | None) -> tuple[list[str], list[str]]:
        return [*self.alphabet.symbols], [*self.answer_alphabet.symbols]

    def random_texts(self, rng: Generator, length: int, count: int) -> list[str]:
        return self.alphabet.texts(rng.integers(len(self.alphabet), size=(count, length)))

    def answers(self, texts: Sequence[str]) -> list[str]:
        """Without the function they are unknown, and left empty."""
        return [""] * len(texts)

    def draw(self, rng: Generator, length: int, count: int, **options: int) -> Episodes:
        return self.episodes(self.random_texts(rng, length, count))

    def spell_out(self, problem: TextProblem, rng: Generator) -> dict[str, Any]:
        problem.check_one_of("text")
        text = problem.text
        if text is None:
            length = problem.length or self.example_length
            check_steps(self.outline.steps_for(length))
            (text,) = self.random_texts(rng, length, 1)
        if stranger := self.alphabet.stranger(text):
            known = quoted(self.alphabet.symbols)
            raise Refusal("not_a_symbol", "problem.text", found=quoted(stranger), alphabet=known)
        check_steps(self.outline.steps_for(len(text)))
        return {"text": text}

    def encode(self, problem: dict[str, Any]) -> Episodes:
        return self.episodes([problem["text"]])

    def episodes(self, texts: Sequence[str], *, trimmed: bool = False) -> SymbolEpisodes:
        """The steps depend on the input's length alone, so they give no answer away.

        If `trimmed`, they stop with the batch's longest answer, which is all that training needs.
        """
        outline, count, answers = self.outline, len(texts), self.answers(texts)
        asked, answered, every = lengths_of(texts), lengths_of(answers), np.arange(count)
        allowed, wanted = outline.room.at(asked), answered + outline.has_end
        room = allowed + outline.has_end
        last = asked + np.maximum(1, np.minimum(room, wanted) if trimmed else room)
        steps = int(last.max()) + 1

        inputs = np.zeros((count, steps, self.input_size), np.float32)
        inputs[*places_of(asked), self.alphabet.numbers("".join(texts))] = 1
        inputs[every, asked, -1] = 1

        targets = np.zeros((count, steps, self.output_size), np.float32)
        rows, places = places_of(answered)
        symbols, fits = self.answer_alphabet.numbers("".join(answers)), places < room[rows]
        targets[rows[fits], (asked[rows] + 1 + places)[fits], symbols[fits]] = 1
        if outline.has_end:
            ends = wanted <= room
            targets[every[ends], (asked + wanted)[ends], -1] = 1
        is_too_long = not outline.has_end and allowed > answered
        scored = np.arange(steps) > asked.min()
        return SymbolEpisodes(inputs, targets, scored, outline.has_end, wanted, is_too_long)

    def decided(self, outputs: Float32Array) -> Mask:
        """The likeliest symbol at each step, and none after the first end."""
        said = outputs.argmax(1)
        ends = said == len(self.answer_alphabet)
        return np.asarray(
            (said[:, None] == np.arange(self.output_size)) & (ends.cumsum() == ends)[:, None]
        )

    def read_answer(self, problem: dict[str, Any], outputs: Float32Array) -> str:
        """The likeliest symbol at each step, up to the first end."""
        most = self.outline.room.at(len(problem["text"])) + self.outline.has_end
        said: Int64Array = outputs[:most].argmax(1)
        before_end = np.append(said, len(self.answer_alphabet)).argmax()
        return self.answer_alphabet.texts(said[None, :before_end])[0]

    def expected_answer(self, problem: dict[str, Any], targets: Float32Array) -> str:
        return self.answers([problem["text"]])[0]

    @property
    def chance(self) -> float:
        return self.outline.chance

    def nearest_length(self, length: int) -> int:
        """The training lengths' stride goes on, as far as a run's steps allow."""
        shortest, _, stride = self.outline.lengths
        within = min(max(length, shortest), max(shortest, self._longest))
        return within - (within - shortest) % stride

    @cached_property
    def _longest(self) -> int:
        return _longest_within(self.outline, MAX_STEPS)

    @cached_property
    def trials(self) -> tuple[Trial, ...]:  # type: ignore[override]
        longest = self.outline.lengths[1]
        lengths = {self.nearest_length(n) for n in (longest, longest * 3 // 2)}
        return tuple(map(Trial, sorted(lengths)))

    @cached_property
    def sweep(self) -> tuple[int, ...]:  # type: ignore[override]
        longest = self.outline.lengths[1]
        return tuple(sorted({self.nearest_length(longest * n // 4) for n in range(1, 9)}))


Strings = TypeVar("Strings", bound=StringTask)


def from_string_outline(
    base: type[Strings], name: str, outline: StringOutline, **more: Any
) -> Strings:
    """Make a subclass of `base` for this one task, because a task's sizes are class attributes."""
    shortest, longest, stride = outline.lengths
    lengths = range(shortest, max(shortest, longest) + 1, stride)
    facts = {
        "name": name,
        "outline": outline,
        "description": outline.description,
        "alphabet": Alphabet(outline.alphabet),
        "answer_alphabet": Alphabet(outline.answer_alphabet),
        "vector_width": len(outline.alphabet),
        "input_size": len(outline.alphabet) + 1,
        "output_size": len(outline.answer_alphabet) + outline.has_end,
        "output_marks": ("end",) * outline.has_end,
        "training_lengths": lengths,
        "example_length": min(lengths, key=lambda length: abs(length - EXAMPLE_LENGTH)),
        "editor_lengths": (shortest, max(longest, _longest_within(outline, MOST_STEPS_OFFERED))),
    }
    made: Strings = type(base.__name__, (base,), facts | more)()
    return made


def _longest_within(outline: StringOutline, steps: int) -> int:
    """The longest input whose run has at most so many steps."""
    lengths = np.arange(steps)
    return int(lengths[outline.steps_for(lengths) <= steps].max(initial=1))
