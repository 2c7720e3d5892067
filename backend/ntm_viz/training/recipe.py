"""Everything that decides a training run."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SerializeAsAny

from ntm_viz.card import lengths_of
from ntm_viz.errors import Refusal, validated
from ntm_viz.machines import MACHINES, machine_of
from ntm_viz.machines.parts.habits import HeadStart as HeadStart
from ntm_viz.machines.parts.settings import ModelConfig
from ntm_viz.moved import moved
from ntm_viz.tasks import find_task

MAX_LENGTH, MAX_THREADS = 1000, 64
Optimiser = Literal["adam", "rmsprop"]
Length = Annotated[int, Field(ge=1, le=MAX_LENGTH)]
PAPER_FAST_RATE, PAPER_SLOW_RATE = 1e-4, 3e-5
# The share of training over which lengths grow, where a curriculum is added to a recipe.
ADDED_CURRICULUM_SHARE = 0.3
# A machine knows no task, but its settings may ask for these facts about one.
_FROM_THE_TASK = {"alignment", "has_symbols"}

__getattr__ = moved(__name__, PAPER_FAST_TASKS="machine.recipes")


class Recipe(BaseModel):
    """With the same recipe, engine and processor, training gives the same weights."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    task: str
    config: SerializeAsAny[ModelConfig]
    seed: int = Field(0, ge=0, lt=2**63)
    sequences: int = Field(ge=1)
    batch_size: int = Field(16, ge=1)
    optimiser: Optimiser = Field(
        "adam",
        description="adam: warm-up, decay and a clipped norm. "
        "rmsprop: the paper's, with momentum and each component clipped to ±10.",
    )
    learning_rate: float = Field(5e-3, gt=0)
    decay_share: float = Field(
        1 / 3, gt=0, le=1, description="The final share of training, over which Adam's rate falls."
    )
    clipping: bool = Field(True, description="Clip each gradient, as `optimiser` describes.")
    weight_decay: float = Field(0, ge=0)
    head_noise: float = Field(0, ge=0, description="Gaussian, on the heads' pre-activations.")
    head_noise_growth: float = Field(1, gt=0, description="The noise ends so many times as large.")
    write_starts: tuple[HeadStart, ...] = ()
    read_starts: tuple[HeadStart, ...] = ()
    locations: tuple[int, ...] = Field(
        (), description="Each batch draws its memory size from these."
    )
    full_size_share: float = Field(
        0,
        ge=0,
        le=1,
        description="The final share of training, in which every batch uses the full memory.",
    )
    curriculum_share: float = Field(
        0, ge=0, le=1, description="The first share of training, over which the lengths grow."
    )
    promote_below: float = Field(
        0, ge=0, le=0.5, description="Lengths double whenever this share of bits or less is wrong."
    )
    all_lengths_at_once: bool = Field(
        False, description="Every length comes up from the start, so none has to be earned."
    )
    patience: int = Field(
        0, ge=0, description="Start afresh after so many sequences with no doubling. 0 is never."
    )
    lengths: tuple[Length, Length] | None = Field(
        None, description="The shortest and longest to train on. Default: the task's."
    )
    solved_at: Length | None = Field(
        None, description="End early, once held-out problems of this length are all right."
    )
    threads: int = Field(
        1, ge=1, le=MAX_THREADS, description="The kernels split each batch among these."
    )
    longest_share: float = Field(
        0, ge=0, le=1, description="The share of batches that are given the longest length."
    )
    displace_read_heads: bool = Field(
        False, description="Move the read heads away at the last step before the answer."
    )
    displacement_delay: int = Field(0, ge=0, le=1, description="Move them so many steps later.")
    interchange_share: float = Field(
        0, ge=0, le=1, description="The share of interchange training, before the full-size end."
    )
    first_length: int = Field(
        0, ge=0, description="With `promote_below`, lengths up to this need not be earned."
    )
    state_noise: float = Field(
        0, ge=0, description="Gaussian, on an NTM's LSTM cells. It grows as `head_noise` does."
    )
    forget_bias: float = Field(
        0, ge=-100, le=100, description="Added to an LSTM's forget gates before training."
    )
    fitted_memory: bool = Field(
        False, description="Each batch gets a memory only a little larger than its steps."
    )
    hints: bool = Field(False, description="Train the thinking steps too, if the task has any.")

    @property
    def training_lengths(self) -> range:
        """`lengths`, or else the task's."""
        return lengths_of(dict(self), find_task(self.task).training_lengths)

    def without_habits(self) -> Self:
        """No head has a built-in bias, and none is displaced."""
        return self.changed(write_starts=(), read_starts=(), displace_read_heads=False)

    def changed(self, **settings: Any) -> Self:
        """A copy with some settings, its own or its config's, replaced.

        `curriculum=False` removes its curriculum, and `curriculum=True` adds one if it has none.
        """
        if isinstance(settings.get("curriculum"), bool):
            is_wanted = settings.pop("curriculum")
            return self.changed(**settings)._with_curriculum(is_wanted)
        own = self.model_dump()
        kind = settings.get("kind", self.config.kind)
        of_config = MACHINES.get(kind, machine_of(self.config)).settings.model_fields
        for name in _FROM_THE_TASK & of_config.keys():
            own["config"].setdefault(name, getattr(find_task(self.task), name))
        for name, value in settings.items():
            (own["config"] if name in of_config else own)[name] = value
        changed = validated(type(self), own)
        if settings.get("lengths"):
            changed._check_lengths()
        return changed

    def _with_curriculum(self, is_wanted: bool) -> Self:
        """`promote_below` stays, since it also tells when a training is stuck or ready to end."""
        if not is_wanted:
            return self.changed(curriculum_share=0, all_lengths_at_once=self.promote_below > 0)
        if self.promote_below or self.curriculum_share:
            return self.changed(all_lengths_at_once=False)
        return self.changed(curriculum_share=ADDED_CURRICULUM_SHARE)

    def _check_lengths(self) -> None:
        assert self.lengths
        (shortest, longest), task = self.lengths, find_task(self.task)
        least, most = task.editor_lengths[0], max(task.editor_lengths[1], task.training_lengths[-1])
        if not least <= shortest <= longest <= most:
            raise Refusal("training_lengths", "lengths", least=least, most=most)

    def as_in_the_paper(self) -> Self:
        """The paper's optimiser, batch size and learned initial state, and none of our aids."""
        machine = machine_of(self.config)
        is_fast = self.task in machine.paper_fast_tasks
        return type(self)(
            task=self.task,
            config=self.config.model_copy(update=machine.paper_settings),
            seed=self.seed,
            lengths=self.lengths,
            sequences=self.sequences,
            batch_size=1,
            optimiser="rmsprop",
            learning_rate=PAPER_FAST_RATE if is_fast else PAPER_SLOW_RATE,
        )
