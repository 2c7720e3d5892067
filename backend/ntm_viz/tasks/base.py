"""What every task provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from ntm_viz.arrays import Float32Array
from ntm_viz.errors import Refusal, validated
from ntm_viz.limits import MAX_STEPS

Answer = str | list[str]
"""Text or a decimal number; or the places along a route."""


@dataclass(frozen=True)
class Episodes:
    """A batch of problems of one size, as the machine sees them."""

    inputs: Float32Array  # (B, T, I)
    targets: Float32Array  # (B, T, O)
    scored: NDArray[np.bool_]  # (T,)

    has_symbols: ClassVar[bool] = False
    """Whether a step's output is one of several symbols, by a softmax, and not several bits."""

    @property
    def sizes(self) -> NDArray[np.int64]:
        """For each sequence, how many bits or symbols are scored."""
        return np.full(len(self.targets), self.scored.sum() * self.targets.shape[2])

    def nearest_to(self, logits: Float32Array) -> Self:
        """Where several answers are right, these problems with the one nearest to the model's."""
        return self

    def with_hints(self) -> Self:
        """For a task with thinking steps, these problems with targets for those steps too."""
        return self

    def wrong(self, logits: Float32Array) -> NDArray[np.int64]:
        """For each sequence, how many of them are wrong: a bit on the wrong side of one half."""
        wrong = (logits[:, self.scored] > 0) != (self.targets[:, self.scored] > 0.5)
        return np.asarray(wrong.sum((1, 2)))

    def wrong_bits(self, logits: Float32Array) -> NDArray[np.int64]:
        """The released name of `wrong`."""
        return self.wrong(logits)

    def accuracy(self, logits: Float32Array) -> float:
        """The share of all the scored bits or symbols that are right."""
        return share_right(int(self.wrong(logits).sum()), int(self.sizes.sum()))

    def margins(self, logits: Float32Array) -> Float32Array:
        """For every scored bit or symbol, by how much its logit favours the right answer."""
        return np.asarray((2 * self.targets - 1) * logits)[:, self.scored].ravel()

    @property
    def guessing_cost(self) -> float:
        """The mean cost of a sequence, in bits, if every answer is held equally likely."""
        return float(self.sizes.mean())

    def cost_bits(self, logits: Float32Array) -> NDArray[np.float64]:
        """For each sequence, the cross-entropy of the scored steps."""
        scored = logits[:, self.scored].astype(np.float64)
        nats = np.logaddexp(0, scored) - self.targets[:, self.scored] * scored
        return np.asarray(nats.sum((1, 2)) / np.log(2))


def share_right(wrong: float, scored: float) -> float:
    """An answer with nothing to score is right."""
    return max(0.0, 1 - wrong / max(1, scored))


def prompt_then_answer(prompt: Float32Array, answer: Float32Array) -> Episodes:
    """Show the prompt (B, P, I), then expect the answer (B, A, O) while the input is blank."""
    asked, answered = prompt.shape[1], answer.shape[1]
    inputs = np.zeros((len(prompt), asked + answered, prompt.shape[2]), np.float32)
    targets = np.zeros((len(prompt), asked + answered, answer.shape[2]), np.float32)
    inputs[:, :asked] = prompt
    targets[:, asked:] = answer
    return Episodes(inputs, targets, np.arange(asked + answered) >= asked)


class Problem(BaseModel):
    """A task in a person's terms: either given in full, or drawn from `length` and `seed`."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)

    length: int | None = Field(None, ge=1, le=MAX_STEPS, description="Draw a problem of this size.")
    seed: int = Field(0, ge=0, lt=2**63, description="Which problem is drawn.")

    def check_one_of(self, *names: str) -> None:
        """Refuse a problem that is given in two ways."""
        given = [name for name in ("length", *names) if getattr(self, name) is not None]
        if len(given) > 1:
            raise Refusal("either_or", f"problem.{given[1]}", first=given[0], second=given[1])


@dataclass(frozen=True)
class Trial:
    """One published score: fresh problems of one size."""

    length: int
    sequences: int = 200
    locations: int | None = None
    options: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """A whole number in a problem, and the values that an editor should offer."""

    name: str
    least: int
    most: int
    default: int


P = TypeVar("P", bound=Problem)


class Task(ABC, Generic[P]):
    """Draws, encodes and scores one kind of problem."""

    name: ClassVar[str]
    description: ClassVar[str] = ""
    """Completes "trained to …"."""
    input_size: ClassVar[int]
    output_size: ClassVar[int]
    training_lengths: ClassVar[range]
    example_length: ClassVar[int]
    trials: ClassVar[tuple[Trial, ...]]
    sweep: ClassVar[tuple[int, ...]]
    """The sizes at which error is plotted."""
    sweep_options: ClassVar[dict[str, int]] = {}
    vector_width: ClassVar[int | None] = 8
    """The bits on each line of typed or saved input; None for any number."""
    has_priorities: ClassVar[bool] = False
    """Whether each such line ends with a number."""
    input_marks: ClassVar[tuple[str, ...]] = ()
    """The names of the channels after the bits."""
    output_marks: ClassVar[tuple[str, ...]] = ()
    mark_scales: ClassVar[dict[str, float]] = {}
    editor_lengths: ClassVar[tuple[int, int]] = (1, 200)
    options: ClassVar[tuple[Option, ...]] = ()
    has_symbols: ClassVar[bool] = False
    """Whether its steps are one-hot symbols, and its outputs a softmax."""
    has_targets: ClassVar[bool] = True
    """False where only the shape of an answer is known."""
    answer_channels: ClassVar[slice | None] = None
    """The bits of an input that an output can be traced to, if not all."""
    alignment: ClassVar[Literal["forwards", "backwards"] | None] = None
    """Where each step of the answer lines up with one input: the order of those inputs."""
    line_example: ClassVar[str] = ""
    """A typed line, where lines are not vectors and so go to `read_line`."""
    problem_type: type[P]

    @abstractmethod
    def draw(self, rng: Generator, length: int, count: int, **options: int) -> Episodes:
        """Random problems as the paper draws them."""

    @abstractmethod
    def spell_out(self, problem: P, rng: Generator) -> dict[str, Any]:
        """Check a problem and return it in full, drawing whatever it leaves open."""

    @abstractmethod
    def encode(self, problem: dict[str, Any]) -> Episodes:
        """A batch of one, from what `spell_out` returned."""

    def draw_for_training(self, rng: Generator, length: int, count: int) -> Episodes:
        """A task may mix in the kinds of input that people make by hand."""
        return self.draw(rng, length, count)

    def nearest_length(self, length: int) -> int:
        """A size that it can be run at."""
        return max(length, self.editor_lengths[0])

    def from_lines(self, vectors: list[str], priorities: list[float]) -> dict[str, Any]:
        """The problem that typed or saved lines stand for."""
        return {"sequence": vectors} | ({"priorities": priorities} if self.has_priorities else {})

    def read_line(self, line: str, problem: dict[str, Any]) -> bool:
        """Add a trimmed, lower-case line to the problem. False if it makes no sense there."""
        return False

    def _read_lines(self, text: Any) -> dict[str, Any] | None:
        """The problem in all of a text's lines together. If None, each goes to `read_line`."""
        return None

    def optimal_logits(self, episodes: Episodes) -> Float32Array | None:
        """The best possible prediction, where that is not simply the target."""
        return None

    def chances(self, logits: Float32Array) -> Float32Array:
        """The outputs that logits stand for: each bit's chance of being 1."""
        import torch  # It is slow to import, and defining a task does not need it.

        return torch.from_numpy(logits).sigmoid().numpy()

    def decided(self, outputs: Float32Array) -> NDArray[np.bool_]:
        """The answer that the answering steps' outputs stand for, in the form of the targets."""
        return outputs > 0.5

    @property
    def chance(self) -> float:
        """The accuracy of guessing."""
        return 0.5

    def read_answer(self, problem: dict[str, Any], outputs: Float32Array) -> Answer | None:
        """The answering steps' outputs as people read them, where they are more than bits."""
        return None

    def expected_answer(self, problem: dict[str, Any], targets: Float32Array) -> Answer | None:
        """The true answer in the same form."""
        return self.read_answer(problem, targets)

    def rescaling(self) -> dict[str, Any]:
        """A model's settings that make bits ±1, so that a 0 differs from a blank step."""
        bits = self.input_size - len(self.input_marks)
        marks = tuple(self.mark_scales.get(mark, 1) for mark in self.input_marks)
        return {
            "input_scale": (2,) * bits + marks,
            "input_offset": (-1,) * bits + (0,) * len(marks),
        }

    def resolve(self, problem: dict[str, Any]) -> dict[str, Any]:
        """Validate a user's problem and return it in full."""
        checked = validated(self.problem_type, problem, "problem")
        return self.spell_out(checked, np.random.default_rng(checked.seed))


def check_steps(steps: int, field_name: str = "problem") -> None:
    """Refuse a run that is too long, before anything is allocated for it."""
    if steps > MAX_STEPS:
        raise Refusal("too_many_steps", field_name, steps=steps, limit=MAX_STEPS)
