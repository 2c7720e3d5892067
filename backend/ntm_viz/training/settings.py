"""What may be asked of a live training, and the recipe that follows from it."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from ntm_viz.card import aids_of
from ntm_viz.errors import Refusal
from ntm_viz.machines import MACHINES, machine_of
from ntm_viz.machines.parts.machine import Machine
from ntm_viz.machines.parts.settings import DEFAULT_KIND, MIN_LOCATIONS
from ntm_viz.model import Model
from ntm_viz.tasks import TASKS, find_task
from ntm_viz.tracing.requests import Request
from ntm_viz.training.offers import learns_by_default
from ntm_viz.training.presets import live_recipe, recipe, resuming_recipe
from ntm_viz.training.race import USUAL_SECONDS, Race
from ntm_viz.training.recipe import Optimiser, Recipe

MAX_SEQUENCES = 1_000_000
MAX_SEEDS = 10
MAX_LIVE_LENGTH = 200
MAX_LIVE_SECONDS = 30 * 60
RACER_SIZE = 128
# A race of starts chooses everything else for itself.
_OF_A_RACE = {"task", "kind", "seed", "race", "learn", "seconds"}
# These say what to do with a recipe, and are no part of it.
_ABOUT_THE_JOB = (_OF_A_RACE - {"seed"}) | {"habits", "until_solved", "seeds", "resume", "options"}
_OF_SOME_MACHINE = {name for each in MACHINES.values() for name in each.live_settings}

LiveLength = Annotated[int, Field(ge=1, le=MAX_LIVE_LENGTH)]
ShortText = Annotated[str, Field(max_length=40)]


class TrainingRequest(Request):
    """Whatever is left out takes the task's default, from `GET /trainings/defaults`."""

    task: str = Field("copy", max_length=100, json_schema_extra={"enum": list(TASKS)})
    controller: Literal["lstm", "feedforward"] = "lstm"
    seed: int = Field(1, ge=0, lt=2**31)
    controller_size: int | None = Field(None, ge=4, le=320)
    memory_locations: int | None = Field(None, ge=MIN_LOCATIONS, le=256)
    memory_width: int | None = Field(None, ge=2, le=48)
    read_heads: int | None = Field(None, ge=1, le=4)
    write_heads: int | None = Field(None, ge=1, le=4)
    learning_rate: float | None = Field(None, ge=1e-6, le=100)
    optimiser: Optimiser | None = None
    sequences: int | None = Field(None, ge=1, le=MAX_SEQUENCES)
    batch_size: int | None = Field(None, ge=1, le=128)
    race: bool = Field(False, description="Train a plain LSTM beside it, on as many sequences.")
    habits: bool | None = Field(
        None, description="If false, no head has a built-in bias or is displaced in training."
    )
    lengths: list[LiveLength] | None = Field(
        None, min_length=2, max_length=2, description="The shortest and longest to train on."
    )
    shift_radius: int | None = Field(None, ge=1, le=4)
    until_solved: bool | None = Field(
        None,
        description="End as soon as far longer problems are all right, if the task's recipe has "
        "such a test. By default it does, unless `sequences` is given.",
    )
    seeds: int = Field(
        1, ge=1, le=MAX_SEEDS, description="Train on from `seed` with so many, for their curves."
    )
    resume: str | None = Field(
        None,
        max_length=255,
        description="A model, snapshot or training to go on from. It sets the task and the sizes.",
    )
    kind: str = Field(
        DEFAULT_KIND,
        max_length=100,
        description="The machine. `GET /trainings/machines` lists the settings that each takes.",
        json_schema_extra={"enum": [kind for kind, each in MACHINES.items() if each.trains_live]},
    )
    layers: int | None = Field(None, ge=1, le=3)
    options: dict[ShortText, ShortText | bool] = Field(
        {}, max_length=20, description="The machine's settings that have no field here."
    )
    curriculum: bool | None = Field(None, description="Whether short problems come first.")
    clipping: bool | None = Field(None, description="Whether each gradient is clipped.")
    learn: bool | None = Field(
        None,
        description="Race several starts and keep the best, as `ntm_viz.learn` does. It is the "
        "default for a user's task, unless a setting of a single training is given.",
    )
    seconds: float | None = Field(
        None, ge=1, le=MAX_LIVE_SECONDS, description="The most wall time that such a race takes."
    )

    def race_of_starts(self) -> Race:
        return Race(self.task, self.seconds or USUAL_SECONDS, self.seed, self.kind)

    def race_of_rivals(self, seconds: float) -> Race:
        return Race(self.task, seconds, self.seed, _rival().kind)

    def _is_race(self) -> bool:
        """Refuses a mixture of a race's settings and those of a single training."""
        given = self.model_dump(exclude=_OF_A_RACE, exclude_defaults=True)
        single = [name for name, value in given.items() if (name, value) != ("optimiser", "adam")]
        is_asked = self.learn or self.seconds is not None
        if is_asked and (single or self.learn is False):
            first = "learn" if self.learn else "seconds"
            raise Refusal("chosen_by_race", [*single, "learn"][0], setting=first)
        if is_asked or single or self.learn is False:
            return is_asked
        self._check_machine()
        return learns_by_default(MACHINES[self.kind], find_task(self.task)) is True

    def _as_race(self) -> "TrainingRequest":
        self._check_machine()
        machine = MACHINES[self.kind]
        is_default = learns_by_default(machine, find_task(self.task))
        if is_default is None:
            raise Refusal("no_starts", "learn")
        # Only a user's task needs a rival trained for it.
        race = self.race and is_default and not machine.is_rival
        seconds = self.seconds or USUAL_SECONDS
        return self.model_copy(update={"learn": True, "seconds": seconds, "race": race})

    def recipe(self, start: Model | None = None) -> Recipe:
        """The task's default recipe with these settings. `start` is the model named by `resume`."""
        chosen: dict[str, Any] = self.model_dump(exclude=_ABOUT_THE_JOB, exclude_none=True)
        if start:
            base = resuming_recipe(start)
            chosen = {name: value for name, value in chosen.items() if name not in _OF_SOME_MACHINE}
        else:
            self._check_machine()
            base = live_recipe(find_task(self.task).name, self.controller, self.habits, self.kind)
            chosen |= self.options
        if self.optimiser == "rmsprop":
            chosen.setdefault("learning_rate", base.as_in_the_paper().learning_rate)
        # A shipped recipe may be longer than a live training can be.
        chosen.setdefault("sequences", min(base.sequences, MAX_SEQUENCES))
        most = chosen.get("memory_locations", base.config.memory_locations)
        ends_early = self.sequences is None if self.until_solved is None else self.until_solved
        # The longest problem that fits in memory beside its delimiter.
        exam = min(base.solved_at, most - 2) if base.solved_at and ends_early else None
        return base.changed(
            locations=[n for n in base.locations if n <= most], solved_at=exam, **chosen
        )

    def _check_machine(self) -> None:
        """Refuse a machine that does not train here, and any setting that it does not take."""
        offered = [kind for kind, each in MACHINES.items() if each.trains_live]
        if self.kind not in offered:
            raise Refusal("not_a_choice", "kind", known=", ".join(offered))
        own, given = MACHINES[self.kind].live_settings, self.model_dump(exclude_defaults=True)
        foreign = [name for name in given if name in _OF_SOME_MACHINE and name not in own]
        foreign += [
            f"options.{name}"
            for name in self.options
            if name not in own or name in TrainingRequest.model_fields
        ]
        if foreign:
            raise Refusal("not_its_setting", foreign[0], known=", ".join(own))

    def filled_in(self, start: Model | None = None) -> "TrainingRequest":
        """With every default spelled out. They must be within the bounds of a request."""
        if self._is_race():
            return self._as_race()
        full, asked = self.recipe(start), self.model_dump()
        machine = machine_of(full.config)
        if not machine.trains_live:
            raise Refusal("not_live", "resume", setting="kind")
        aids = aids_of(full.model_dump())
        own = {name: getattr(full.config, name) for name in machine.live_settings}
        values: dict[str, Any] = dict.fromkeys(_OF_SOME_MACHINE - {"controller"}) | dict(full) | own
        values |= {
            "kind": machine.kind,
            "options": {
                name: own[name] for name in own if name not in asked and own[name] is not None
            },
            "habits": "habits" in (aids_of(start.card.recipe) if start else aids),
            "curriculum": "curriculum" in aids,
            "lengths": [full.training_lengths[0], full.training_lengths[-1]],
            "until_solved": full.solved_at is not None,
            "learn": False,
            "race": self.race and not machine.is_rival,
        }
        try:
            return TrainingRequest(**{name: values.get(name, asked[name]) for name in asked})
        except ValidationError as error:
            setting = str(error.errors()[0]["loc"][0])
            raise Refusal("not_live", "resume" if start else "task", setting=setting) from None

    def racer(self, start: Model | None = None) -> Recipe:
        """The rival's recipe: the same problems and as many of them, at its own learning rate."""
        ours = self.recipe(start)
        return recipe(
            ours.task,
            ours.sequences,
            kind=_rival().kind,
            controller_size=RACER_SIZE,
            seed=self.seed,
            batch_size=ours.batch_size,
            lengths=ours.lengths,
        )


def _rival() -> Machine[Any]:
    return next(each for each in MACHINES.values() if each.is_rival)
