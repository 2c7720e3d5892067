"""The Neural Turing Machine. Read `module.py` and `addressing.py` beside section 3 of the paper."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from ntm_viz.machines.ntm import actions, addressing, module, recipes, starts
from ntm_viz.machines.ntm._sandbox import SANDBOX
from ntm_viz.machines.ntm.fields import FIELDS
from ntm_viz.machines.ntm.heads import bias_head, emitted_size
from ntm_viz.machines.ntm.module import NTM
from ntm_viz.machines.ntm.settings import NTMSettings
from ntm_viz.machines.parts.actions import Action, Overrides
from ntm_viz.machines.parts.habits import HeadStart
from ntm_viz.machines.parts.learner import Learner
from ntm_viz.machines.parts.machine import Engine, Machine
from ntm_viz.machines.parts.tracer import Traced, TraceSpec
from ntm_viz.moved import _renamed_arguments


class _CompiledNTM(Machine[NTM]):
    """The kernels are imported on first use, since numba is slow to import."""

    def logits(
        self,
        network: NTM,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        state = network.initial_state(len(inputs), locations)
        # Among the kernels, only the learner's take noise on the controller's state.
        shakes_state = noise is not None and noise.shape[2] > self.noise_size(network.config)
        if engine == "reference" or shakes_state:
            return network.forward(inputs, state, noise, displace_at)
        if noise is None and displace_at < 0 and not torch.is_grad_enabled():
            from ntm_viz.machines.ntm.kernels.packing import run_batch

            return run_batch(network, inputs, state)
        from ntm_viz.machines.ntm.kernels.autograd import fused_logits

        return fused_logits(network, inputs, state, noise, displace_at)

    @_renamed_arguments(errand="spec")
    def trace(self, network: NTM, spec: TraceSpec, engine: Engine) -> Traced:
        if engine == "reference":
            return super().trace(network, spec, engine)
        from ntm_viz.machines.ntm.kernels.packing import run_trace

        return run_trace(network, spec)

    def head_actions(self, config: NTMSettings, side: str) -> Mapping[Action, Overrides]:
        return actions.head_actions(config.shift_radius)

    def learner(self, network: NTM, weight_decay: float, threads: int) -> Learner:
        from ntm_viz.machines.ntm.kernels.learner import FusedLearner

        return FusedLearner(network, weight_decay, threads)

    def noise_size(self, config: NTMSettings) -> int:
        return emitted_size(config)

    def state_noise_size(self, config: NTMSettings) -> int:
        return config.controller_size if config.controller == "lstm" else 0

    def forget_biases(self, network: NTM) -> list[Tensor]:
        is_lstm = network.config.controller == "lstm"
        return [network.controller.layer.bias.chunk(4)[1]] if is_lstm else []

    def give_habits(
        self, network: NTM, writers: Sequence[HeadStart], readers: Sequence[HeadStart]
    ) -> None:
        first_reader = network.config.write_heads
        for places, start in zip(network.layout[:first_reader], writers, strict=False):
            bias_head(network.emit.bias, places, start)
        for places, start in zip(network.layout[first_reader:], readers, strict=False):
            bias_head(network.emit.bias, places, start)

    def compile_kernels(self, for_training: bool) -> None:
        from ntm_viz.machines.ntm.kernels.warm_up import warm_up

        warm_up(for_training)

    def is_cached(self, for_training: bool) -> bool | None:
        from ntm_viz.machines.ntm.kernels.warm_up import is_warm

        return is_warm(for_training)


MACHINE = _CompiledNTM(
    settings=NTMSettings,
    title="Neural Turing Machine",
    network=NTM,
    fields=FIELDS,
    default_recipes=recipes.DEFAULT,
    shipped_recipes=recipes.SHIPPED,
    recipes_from_nothing=recipes.FROM_NOTHING,
    starts=starts.STARTS,
    paper_settings=recipes.PAPER_SETTINGS,
    paper_fast_tasks=recipes.PAPER_FAST_TASKS,
    best_of_several=("copy", "associative-recall", "priority-sort", "priority-sort-ff"),
    trains_live=True,
    _runs_in_browser=True,
    live_settings=(
        "controller",
        "controller_size",
        "memory_locations",
        "memory_width",
        "read_heads",
        "write_heads",
        "shift_radius",
    ),
    live_recipes=recipes.LIVE,
    has_kernels=True,
    _trains_on_kernels=True,
    _sandbox=SANDBOX,
    readable_modules=(module, addressing),
)
