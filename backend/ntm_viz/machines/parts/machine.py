"""All that the rest of the program knows of a machine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import torch
from torch import Tensor

from ntm_viz.arrays import Float32Array
from ntm_viz.limits import MAX_STEPS
from ntm_viz.machines.parts.actions import REST, Action, Overrides
from ntm_viz.machines.parts.fields import HEAD_GROUPS, Field
from ntm_viz.machines.parts.habits import HeadStart
from ntm_viz.machines.parts.learner import Learner
from ntm_viz.machines.parts.network import Network, count_parameters
from ntm_viz.machines.parts.settings import MAX_LOCATIONS, ModelConfig
from ntm_viz.machines.parts.tracer import Arrays, Traced, TraceSpec, trace_by_tap
from ntm_viz.moved import _renamed_arguments

Engine = Literal["fused", "reference"]
Settings = Mapping[str, Any]
"""Fields of `Recipe` or of the machine's settings."""
N = TypeVar("N", bound=Network[Any])


class _Sandbox(NamedTuple):
    """One head's step with parameters that the caller chooses, which `/sandbox` serves."""

    stages: tuple[str, ...]
    """The names of the addressing stages among the step's results."""
    max_shift_radius: int
    step: Callable[[Arrays], Arrays]


@dataclass(frozen=True)
class Machine(Generic[N]):
    """The default methods step the plain torch module. A subclass may override them for speed."""

    settings: type[ModelConfig]
    title: str
    network: Callable[[Any], N]
    fields: tuple[Field, ...]
    default_recipes: Mapping[str, Settings]
    """Recipes that suit any task, keyed by the suffix of the model's id."""
    shipped_recipes: Mapping[str, Settings] = field(default_factory=dict)
    """The recipes of the shipped models, keyed by model id."""
    recipes_from_nothing: Mapping[str, Settings] = field(default_factory=dict)
    """Keyed by model id: the recipe changes for training it without initial head biases."""
    paper_settings: Settings = field(default_factory=dict)
    paper_fast_tasks: tuple[str, ...] = ()
    """The tasks for which the paper uses its higher learning rate."""
    differences: tuple[str, ...] = ()
    """How this implementation differs from its paper, for a model's card."""
    max_steps: int = MAX_STEPS
    max_locations: int = MAX_LOCATIONS
    growing_state: tuple[str, ...] = ()
    """The state's arrays that gain a row at every step."""
    most_held_out: int | None = None
    """A cap on the held-out problems scored during training, for a machine that is slow."""
    has_kernels: bool = False
    """Whether the fused engine runs it with compiled kernels."""
    readable_modules: tuple[ModuleType, ...] = ()
    """The modules in which an exercise swaps a student's function for ours of the same name."""
    differences_if: tuple[tuple[str, Callable[[Settings], object]], ...] = ()
    """More differences from the paper, each with the settings under which it is true."""
    trains_live: bool = False
    """Whether `POST /trainings` trains it."""
    live_recipes: Mapping[str, Settings] = field(default_factory=dict)
    """Keyed by model id: the recipe changes for a live training with initial head biases."""
    _runs_in_browser: bool = False
    """Whether the client of a published site has a step for it."""
    is_rival: bool = False
    """Whether it is the machine that a live training races against."""
    max_scored_steps: int | None = None
    """A higher limit for scores, where it is the size of a trace that sets `max_steps`."""
    _sandbox: _Sandbox | None = None
    _trains_on_kernels: bool = False
    """Whether its kernels also compute gradients. If not, plain torch trains it."""
    live_settings: tuple[str, ...] = ()
    """Those of its settings that a live training may choose."""
    best_of_several: tuple[str, ...] = ()
    """The ids of its shipped models that were picked from several seeds and settings."""
    live_only_if: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Those of them that matter only while another has a certain value."""
    starts: Mapping[str, Settings] = field(default_factory=dict)
    """Recipes that suit no task in particular, by name. `learn` races them."""

    @property
    def kind(self) -> str:
        return str(self.settings.model_fields["kind"].default)

    @cached_property
    def table(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields}

    @property
    def has_memory(self) -> bool:
        return "memory" in self.table

    def differences_of(self, settings: Settings) -> list[str]:
        """How a model with these settings, of its config and its recipe, differs from the paper."""
        return [
            *self.differences,
            *(text for text, holds in self.differences_if if holds(settings)),
        ]

    def head_counts(self, config: ModelConfig) -> dict[str, int]:
        """How many there are of each group of heads."""
        return {group: getattr(config, group) * (group in self._groups) for group in HEAD_GROUPS}

    def head_names(self, config: ModelConfig) -> list[str]:
        """Such as `write:0`, with write heads first."""
        return [
            f"{group.removesuffix('_heads')}:{number}"
            for group, count in self.head_counts(config).items()
            for number in range(count)
        ]

    def head_actions(self, config: Any, side: str) -> Mapping[Action, Overrides]:
        """What a program can tell a `write` or a `read` head, with the overrides that make it so.

        By default a head has one way of finding its place, which a program can only switch off.
        """
        return {Action("allocate" if side == "write" else "look_up"): {}, REST: {"weighting": 0}}

    @cached_property
    def _groups(self) -> set[str]:
        return {each.group for each in self.fields}

    def step_cost(self, network: N, locations: int, steps: int) -> int:
        """The time that one step takes, expressed as a number of multiplications."""
        config = network.config
        return count_parameters(network) + 4 * config.heads * locations * config.memory_width

    def locations_needed(self, inputs: Float32Array, start: Arrays) -> int:
        """The fewest locations that these inputs need, if each is stored in its own."""
        return 0

    def why_unsuited(self, inputs: Float32Array, answer_steps: int) -> str | None:
        """A message's code, if no weights could answer problems with inputs (T, I) like these."""
        return None

    def logits(
        self,
        network: N,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        """inputs (B, T, I) -> logits (B, T, O), differentiable. The last two are training aids."""
        state, logits = network.initial_state(len(inputs), locations), []
        for row in inputs.unbind(1):
            step = network.step(row, state)
            state = step.state
            logits.append(step.logits)
        return torch.stack(logits, 1)

    def taught_logits(
        self, network: N, inputs: Tensor, targets: Tensor, scored: Tensor
    ) -> Tensor | None:
        """For training alone: the logits with the true answers fed back. None if nothing is."""
        return None

    @_renamed_arguments(errand="spec")
    def trace(self, network: N, spec: TraceSpec, engine: Engine) -> Traced:
        return trace_by_tap(network, spec)

    def learner(self, network: N, weight_decay: float, threads: int) -> Learner | None:
        """A faster way to update by Adam than autograd, if it has one."""
        return None

    def noise_size(self, config: Any) -> int:
        """How many numbers of noise a training step takes."""
        return 0

    def state_noise_size(self, config: Any) -> int:
        """How many more it takes for its controller's state."""
        return 0

    def forget_biases(self, network: N) -> list[Tensor]:
        """Views of the biases of its LSTM's forget gates."""
        return []

    def give_habits(
        self, network: N, writers: Sequence[HeadStart], readers: Sequence[HeadStart]
    ) -> None:
        """Add the initial biases to an untrained network's heads."""

    def compile_kernels(self, for_training: bool) -> None:
        """Compile them now, or load them from the cache."""

    def is_cached(self, for_training: bool) -> bool | None:
        """Whether its kernels need no compiling. None if there is nowhere to cache them."""
        return True
