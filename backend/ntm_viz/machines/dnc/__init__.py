"""The differentiable neural computer (Graves et al. 2016). Read `module.py` beside its Methods."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from ntm_viz.machines.dnc import actions, recipes
from ntm_viz.machines.dnc.fields import FIELDS
from ntm_viz.machines.dnc.module import DNC, MAX_LOCATIONS, WRITER, DNCSettings, interface
from ntm_viz.machines.parts.actions import Action, Overrides
from ntm_viz.machines.parts.habits import HeadStart
from ntm_viz.machines.parts.machine import Engine, Machine
from ntm_viz.machines.parts.tracer import Traced, TraceSpec
from ntm_viz.moved import _renamed_arguments

# The time that a step spends on activations and on sorting, as a number of multiplications.
OVERHEAD = 10_000


class _DNCMachine(Machine[DNC]):
    """The kernels are imported on first use, since numba is slow to import."""

    def logits(
        self,
        network: DNC,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        if engine == "fused" and noise is None and not torch.is_grad_enabled():
            from ntm_viz.machines.dnc.kernels.packing import run_batch

            return run_batch(network, inputs, locations)
        state, logits = network.initial_state(len(inputs), locations), []
        for time, row in enumerate(inputs.unbind(1)):
            output, state = network.step(row, state, None if noise is None else noise[:, time])
            logits.append(output)
        return torch.stack(logits, 1)

    @_renamed_arguments(errand="spec")
    def trace(self, network: DNC, spec: TraceSpec, engine: Engine) -> Traced:
        if engine == "reference":
            return super().trace(network, spec, engine)
        from ntm_viz.machines.dnc.kernels.packing import run_trace

        return run_trace(network, spec)

    def compile_kernels(self, for_training: bool) -> None:
        from ntm_viz.machines.dnc.kernels.packing import warm_up

        warm_up()

    def is_cached(self, for_training: bool) -> bool | None:
        from ntm_viz.machines.dnc.kernels.packing import is_warm

        return is_warm()

    def step_cost(self, network: DNC, locations: int, steps: int) -> int:
        # One pass updates the links, and each read head makes two more.
        links = (1 + 2 * network.config.read_heads) * locations**2
        return super().step_cost(network, locations, steps) + links + OVERHEAD

    def head_actions(self, config: DNCSettings, side: str) -> Mapping[Action, Overrides]:
        return actions.WRITING if side == "write" else actions.READING

    def noise_size(self, config: DNCSettings) -> int:
        return sum(interface(config).values())

    def give_habits(
        self, network: DNC, writers: Sequence[HeadStart], readers: Sequence[HeadStart]
    ) -> None:
        """A writer's `gate` biases its allocation and write gates; a reader's, its free gate."""
        parts = torch.split(network.emit.bias, [*network.sizes.values()])
        biases = dict(zip(network.sizes, parts, strict=True))
        for start in writers[:1]:
            biases[WRITER + "allocation_gate"].add_(start.gate)
            biases[WRITER + "write_gate"].add_(start.gate)
        for head, start in zip(network.readers, readers, strict=False):
            biases[head + "free_gate"].add_(start.gate)


MACHINE = _DNCMachine(
    settings=DNCSettings,
    title="Differentiable neural computer",
    network=DNC,
    fields=FIELDS,
    default_recipes=recipes.DEFAULT,
    shipped_recipes=recipes.SHIPPED,
    differences_if=(
        (
            "It has one small controller layer, and is trained with Adam.",
            lambda used: used["optimiser"] == "adam",
        ),
        ("It has one small controller layer.", lambda used: used["optimiser"] != "adam"),
        (
            "Its controller is feedforward, so all that it remembers is in its memory.",
            lambda used: used["controller"] == "feedforward",
        ),
        (
            "Keys and written vectors pass through tanh, and beta's input is scaled up.",
            lambda used: used["beta_scale"] > 1,
        ),
        ("Keys and written vectors pass through tanh.", lambda used: used["beta_scale"] <= 1),
        (
            "Its gates begin biased towards writing to free locations and freeing nothing.",
            lambda used: used["write_starts"] or "habits" in used.get("earlier_aids", ()),
        ),
        (
            "Only what it reads feeds its output. In the paper, the controller does too.",
            lambda used: not used["controller_to_output"],
        ),
    ),
    trains_live=True,
    live_settings=(
        "controller",
        "controller_size",
        "memory_locations",
        "memory_width",
        "read_heads",
    ),
    most_held_out=32,
    has_kernels=True,
    max_steps=1024,
    max_locations=MAX_LOCATIONS,
)
