"""`model.json`: what a model is, how it was trained and how well it does."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, SerializeAsAny

from ntm_viz.limits import MAX_STEPS
from ntm_viz.machines.parts.settings import ModelConfig
from ntm_viz.outline import TASK_NAME, StringOutline, TaskOutline
from ntm_viz.percent import percent

FORMAT_VERSION = 2
"""The newest format that can be read. A card is written in the oldest that can express it."""
MAX_NAME_CHARACTERS = 80

Aid = Literal[
    "habits",
    "displacement",
    "curriculum",
    "noise",
    "state_noise",
    "restarts",
    "race",
    "interchange",
    "windows",
    "coupling",
    "teacher_forcing",
    "hints",
]
_Length = Annotated[int, Field(ge=1, le=MAX_STEPS)]


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class CurvePoint(_Record):
    """Mean error on fixed held-out problems of the largest training size."""

    sequences: int
    cost_bits: float
    wrong_bits: float | None = Field(description="Null for a task on symbols.")
    accuracy: float | None = Field(None, description="The share of bits or symbols right.")


class Score(_Record):
    """Mean error a sequence, on fresh problems of one size."""

    length: int
    options: dict[str, int] = Field(default_factory=dict, description="Such as the repeats.")
    memory_locations: int | None
    sequences: int
    wrong_bits: float | None = Field(description="Null for a task on symbols.")
    cost_bits: float
    optimal_cost_bits: float | None = Field(None, description="Where the best possible is not 0.")
    accuracy: float | None = Field(None, description="The share of bits or symbols right.")
    exact: float | None = Field(None, description="The share of answers that are wholly right.")
    chance: float | None = Field(
        None, description="The accuracy of a coin, or of always saying the commonest symbol."
    )

    def in_words(self) -> str:
        """The error as its task counts it."""
        if self.wrong_bits is not None:
            return f"{self.wrong_bits:g} wrong bits"
        right, chance, exact = (percent(n or 0) for n in (self.accuracy, self.chance, self.exact))
        return f"{right} of symbols right (chance {chance}), {exact} of answers wholly right"


class SeedScores(_Record):
    """How the same recipe did from another seed, against problem size."""

    seed: int
    scores: list[Score] = Field(max_length=200, fail_fast=True)


class Budget(_Record):
    """How much training the model had, and how that training ended."""

    sequences: int = Field(description="Trained on by the time these weights were reached.")
    cpu_seconds: float = Field(description="Of the whole training.")
    engine: str
    outcome: Literal["finished", "stopped", "diverged"]


class StartTried(_Record):
    """All the candidates of a race that had one start."""

    start: str = Field(max_length=MAX_NAME_CHARACTERS)
    seeds: int
    sequences: int
    cpu_seconds: float
    accuracy: float = Field(description="Its best candidate's, as a mean over the race's lengths.")


class RaceRecord(_Record):
    """What `learn` tried, and how its winner did on the problems that it was chosen by."""

    seed: int
    seconds: float = Field(description="Wall time.")
    threads: int
    solved: bool
    winner: str = Field(max_length=MAX_NAME_CHARACTERS, description="The start that it had.")
    accuracy: dict[int, float] = Field(max_length=100, description="The winner's, by length.")
    tried: list[StartTried] = Field(max_length=100)


class Card(_Record):
    """The whole of `model.json`. Keys that others add to it are kept."""

    model_config = ConfigDict(extra="allow")

    format_version: int = Field(1, ge=1)
    name: str = Field("", max_length=MAX_NAME_CHARACTERS)
    task: str = Field(pattern=f"^{TASK_NAME}$")
    task_outline: TaskOutline | StringOutline | None = Field(
        None, description="Present if the task is a user's function."
    )
    config: SerializeAsAny[ModelConfig]
    differs_from_paper: list[Annotated[str, Field(max_length=300)]] = Field([], max_length=20)
    recipe: dict[str, Any]
    seed: int
    training: Budget
    training_lengths: tuple[_Length, _Length] | None = Field(
        None,
        description="The shortest and longest problem that these weights were trained on. "
        "Older cards and untrained models lack it, and the recipe's lengths stand in.",
    )
    curve: list[CurvePoint] = Field(max_length=10_000, fail_fast=True)
    scores: list[Score] = Field(default_factory=list, max_length=100, fail_fast=True)
    error_by_size: list[Score] = Field(default_factory=list, max_length=100, fail_fast=True)
    race: RaceRecord | None = Field(None, description="Present if `learn` chose this model.")
    other_seeds: list[SeedScores] = Field(default_factory=list, max_length=100, fail_fast=True)

    def stored(self) -> dict[str, Any]:
        """The card as `model.json` holds it."""
        data = self.model_dump(mode="json")
        optional = ("task_outline", "differs_from_paper", "training_lengths", "race", "other_seeds")
        for name in optional:
            if not data[name]:
                del data[name]
        fits_format_1 = (
            data["config"].keys() <= ModelConfig.model_fields.keys() and not self.task_outline
        )
        return data | {"format_version": self.config.first_format if fits_format_1 else 2}


def aids_of(recipe: Mapping[str, Any], config: ModelConfig | None = None) -> list[Aid]:
    """The ways in which a card's `recipe` and `config` helped the model to learn."""
    used: dict[Aid, object] = {
        "habits": recipe.get("write_starts") or recipe.get("read_starts"),
        "displacement": recipe.get("displace_read_heads"),
        "curriculum": recipe.get("curriculum_share")
        or (recipe.get("promote_below") and not recipe.get("all_lengths_at_once")),
        "noise": recipe.get("head_noise"),
        "state_noise": recipe.get("state_noise"),
        "restarts": recipe.get("patience"),
        "race": recipe.get("start"),
        "interchange": recipe.get("interchange_share"),
        "hints": recipe.get("hints"),
    }
    earlier = recipe.get("earlier_aids")
    inherited = earlier if isinstance(earlier, list) else []
    others = [*inherited, *(config.aids() if config else ())]
    return [aid for aid in get_args(Aid) if used.get(aid) or aid in others]


def lengths_of(recipe: Mapping[str, Any], usual: range) -> range:
    """The lengths that a card's `recipe` planned. `usual` is the task's own range."""
    match recipe.get("lengths"):
        case [int(shortest), int(longest)] if 0 < shortest <= longest:
            first = shortest + (usual.start - shortest) % usual.step
            return range(first, max(first, longest) + 1, usual.step)
    return usual
