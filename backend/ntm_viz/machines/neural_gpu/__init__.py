"""The Neural GPU (Kaiser and Sutskever 2016). It has no heads: every cell updates at once."""

from torch import Tensor

from ntm_viz.arrays import Float32Array
from ntm_viz.machines.neural_gpu.module import NeuralGPU, NeuralGPUSettings
from ntm_viz.machines.neural_gpu.trace import is_plain, trace_plain
from ntm_viz.machines.parts.fields import Field
from ntm_viz.machines.parts.machine import Engine, Machine
from ntm_viz.machines.parts.network import count_parameters
from ntm_viz.machines.parts.prompt import shared_prompt, steps_before_mark
from ntm_viz.machines.parts.tracer import Arrays, Traced, TraceSpec
from ntm_viz.moved import _renamed_arguments

# A step is a few dozen small torch calls, with their overhead.
OVERHEAD = 700_000
_CELLS = ("steps", "locations")
FIELDS = (
    Field("initial_memory", ("locations", "width"), "The strip before the first recorded step."),
    Field("memory", (*_CELLS, "width"), "The strip after each step. Cell 0 is the last input."),
    Field("in_use", _CELLS, "1 where a cell is part of the strip.", 0, 1),
    Field("renewal", _CELLS, "The share of each cell that this round replaced.", 0, 1),
    Field("readout", (*_CELLS, "outputs"), "What the output layer makes of every cell.", 0, 1),
    Field("read_at", _CELLS, "1 at the cell whose readout is this step's output.", 0, 1),
)
_RECIPE = {
    "sequences": 50_000,
    "memory_width": 24,
    "batch_size": 32,
    "learning_rate": 8e-3,
    "head_noise": 0.05,
    "promote_below": 0.02,
}
_MULTIPLYING = {
    "sequences": 860_000,
    "longest_share": 0.3,
    "memory_locations": 256,
    "memory_width": 48,
    "diagonal_gates": True,
    "batch_size": 32,
    "learning_rate": 3.5e-3,
    "decay_share": 0.6,
    "head_noise": 0.01,
    "head_noise_growth": 11,
    "first_length": 10,
    "promote_below": 0.002,
}


class _AllCellsAtOnce(Machine[NeuralGPU]):
    def logits(
        self,
        network: NeuralGPU,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        if (prompt := shared_prompt(inputs)) is None:
            return super().logits(network, inputs, engine, locations, noise, displace_at)
        return network.forward(inputs, prompt, noise)

    @_renamed_arguments(errand="spec")
    def trace(self, network: NeuralGPU, spec: TraceSpec, engine: Engine) -> Traced:
        if engine == "reference" or not is_plain(spec):
            return super().trace(network, spec, engine)
        return trace_plain(network, spec)

    def noise_size(self, config: NeuralGPUSettings) -> int:
        return 2 * config.memory_width

    def step_cost(self, network: NeuralGPU, locations: int, steps: int) -> int:
        # A run with no intervention computes only the cells in use.
        return min(locations, steps) * count_parameters(network) // 4 + OVERHEAD

    def locations_needed(self, inputs: Float32Array, start: Arrays) -> int:
        has_ended = start["rounds"][0] >= 0
        return int(start["in_use"].sum()) + (0 if has_ended else steps_before_mark(inputs))

    def why_unsuited(self, inputs: Float32Array, answer_steps: int) -> str | None:
        mark = steps_before_mark(inputs)
        if mark + 1 + answer_steps != len(inputs) or inputs[mark:, :-1].any():
            return "needs_plain_prompt"
        return "needs_short_answer" if answer_steps > mark + 1 else None


MACHINE = _AllCellsAtOnce(
    settings=NeuralGPUSettings,
    title="Neural GPU",
    network=NeuralGPU,
    fields=FIELDS,
    default_recipes={"-neural-gpu": _RECIPE},
    shipped_recipes={"addition-neural-gpu": _RECIPE, "multiplication-neural-gpu": _MULTIPLYING},
    differences=(
        "Digit k is read after round k + 1. The paper reads every digit after the last round.",
        "Its strip is one cell high, a round is one layer, and a cell starts with both digits.",
        "A round reaches two cells to each side. The paper's round has two such layers.",
        "All rounds share their parameters from the start, with no parameter-sharing relaxation.",
    ),
    differences_if=(
        (
            "A third of its maps move one cell up at each round and a third down, and its gates "
            "are piecewise linear, as in Freivalds and Liepins 2017.",
            lambda used: used["diagonal_gates"],
        ),
        (
            "Training adds noise to the cells, where the paper uses dropout and gradient noise.",
            lambda used: used["head_noise"],
        ),
        (
            "Training uses neither the paper's dropout nor its gradient noise.",
            lambda used: not used["head_noise"],
        ),
    ),
    trains_live=True,
    live_settings=("memory_locations", "memory_width"),
    max_steps=1024,
    max_locations=512,
)
