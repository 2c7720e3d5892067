"""A task, for a client."""

from typing import Any

from pydantic import BaseModel, Field

from ntm_viz.tasks.base import Option, Task
from ntm_viz.tasks.outlined import OutlinedTask
from ntm_viz.tasks.strings import StringTask
from ntm_viz.tasks.symbols import SymbolTask


class Symbols(BaseModel):
    """What the channels of a task on symbols stand for."""

    alphabet: list[str] = Field(description="The input channels, before the delimiter.")
    answer_alphabet: list[str] = Field(description="The output channels.")
    has_end: bool = Field(description="Whether one more output channel ends the answer.")
    chance: float = Field(ge=0, le=1, description="The share of the commonest answer symbol.")
    has_own_draw: bool = Field(description="Whether inputs are drawn by a function of the user's.")
    per_step: int = Field(1, description="How many symbols an input holds, such as a link's two.")
    last_symbol: int | None = Field(
        None,
        description="The output channel that ends the answer and is part of it: a route's goal.",
    )


def symbols_of(task: Task[Any], problem: dict[str, Any] | None = None) -> Symbols | None:
    """A task may take the names from the problem, as a route does those of its stations."""
    if not isinstance(task, SymbolTask):
        return None
    alphabet, answer_alphabet = task.symbol_names(problem)
    return Symbols(
        alphabet=alphabet,
        answer_alphabet=answer_alphabet,
        has_end=bool(task.output_marks),
        chance=task.chance,
        has_own_draw=getattr(task, "own_draw", None) is not None,
        per_step=task.symbols_a_step,
        last_symbol=task.last_symbol(problem) if problem else None,
    )


class TaskDescription(BaseModel):
    """Input channels are a vector's bits and then its marks; so are output channels."""

    name: str
    description: str = Field(description='Completes "trained to …".')
    input_size: int
    output_size: int
    training_lengths: tuple[int, int]
    example_length: int
    lengths: tuple[int, int] = Field(description="The sizes that an editor should offer.")
    skipped_lengths: list[int] = Field([], description="Those among them that have no answer.")
    vector_width: int | None = Field(description="Null where the input is one string of bits.")
    takes_text: bool
    has_targets: bool = Field(True, description="False if a saved model's function is not loaded.")
    symbols: Symbols | None = Field(None, description="Present if its vectors are one-hot symbols.")
    chance: float = Field(0.5, description="The accuracy of guessing.")
    input_marks: list[str]
    output_marks: list[str]
    options: list[Option] = Field(description="The problem's whole numbers, besides its size.")
    problem: dict[str, Any] = Field(description="The JSON Schema of `/run`'s `problem`.")


def describe_task(task: Task[Any]) -> TaskDescription:
    least, most = task.editor_lengths
    rows = task.outline.answer_rows if isinstance(task, OutlinedTask) else []
    return TaskDescription(
        name=task.name,
        description=task.description,
        input_size=task.input_size,
        output_size=task.output_size,
        training_lengths=(task.training_lengths[0], task.training_lengths[-1]),
        example_length=task.example_length,
        lengths=task.editor_lengths,
        skipped_lengths=[n for n, count in enumerate(rows, 1) if least < n < most and not count],
        vector_width=task.vector_width,
        takes_text=isinstance(task, StringTask)
        or (task.vector_width == 8 and "text" in task.problem_type.model_fields),
        has_targets=task.has_targets,
        symbols=symbols_of(task),
        chance=task.chance,
        input_marks=list(task.input_marks),
        output_marks=list(task.output_marks),
        options=list(task.options),
        problem=task.problem_type.model_json_schema(),
    )
