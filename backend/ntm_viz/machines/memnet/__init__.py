"""The end-to-end memory network (Sukhbaatar et al. 2015): stored once, and read in hops."""

from torch import Tensor

from ntm_viz.arrays import Float32Array
from ntm_viz.machines.memnet.module import MemoryNetwork, MemoryNetworkSettings
from ntm_viz.machines.parts.fields import Field, of_heads
from ntm_viz.machines.parts.machine import Engine, Machine
from ntm_viz.machines.parts.prompt import shared_prompt, steps_before_mark
from ntm_viz.machines.parts.tracer import Arrays

# A step is a few dozen small torch calls, and their overhead is most of its time.
OVERHEAD = 500_000
_WEIGHTS, _VECTOR = ("steps", "locations"), ("steps", "half_width")
FIELDS = (
    Field("initial_memory", ("locations", "width"), "Memory before the first recorded step."),
    Field("memory", (*_WEIGHTS, "width"), "Each location's key, and then its value."),
    Field("in_use", _WEIGHTS, "1 where a location holds an input.", 0, 1),
    *of_heads(
        "write_heads",
        Field("add", ("steps", "width"), "The input's key and value.", overridable=True),
        Field("weighting", _WEIGHTS, "1 at the next empty location. It is not learned.", 0, 1),
    ),
    *of_heads(
        "read_heads",
        Field("query", _VECTOR, "What this hop looks for.", equation=1),
        Field("similarity", _WEIGHTS, "The query's dot product with each key.", equation=1),
        Field("weighting", _WEIGHTS, "0 until the hops begin.", 0, 1, 1, True, sums_to_one=True),
        Field("vector", _VECTOR, "What was read.", equation=2),
    ),
)
_RECIPE = {
    "sequences": 60_000,
    "memory_locations": 64,
    "batch_size": 32,
    "learning_rate": 0.01,
    "locations": [16],
}
_STORIES = {
    "sequences": 1_000_000,
    "memory_locations": 64,
    "memory_width": 128,
    "ages": 20,
    "batch_size": 128,
    "learning_rate": 5e-3,
    "decay_share": 0.6,
    "curriculum_share": 0.2,
    "longest_share": 0.3,
}
_WITHOUT_AGES = (
    "It takes one hop at each blank step and answers after every hop, not only the last.",
    "It stores vectors of bits, not sentences, and does not encode their order.",
    "It is trained on every hop's answer. The paper trains on the final answer alone.",
)
_WITH_AGES = (
    "A sentence is a bag of words. The paper's best models also encode each word's position.",
    "All hops share their parameters, which is the paper's layer-wise tying.",
    "It is trained with Adam, and without the paper's linear start and random empty memories.",
)


class _StoredOnce(Machine[MemoryNetwork]):
    def logits(
        self,
        network: MemoryNetwork,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        prompt = shared_prompt(inputs)
        if prompt is None or prompt > (locations or network.config.memory_locations):
            return super().logits(network, inputs, engine, locations, noise, displace_at)
        return network.forward(inputs, prompt)

    def step_cost(self, network: MemoryNetwork, locations: int, steps: int) -> int:
        return super().step_cost(network, locations, steps) + OVERHEAD

    def locations_needed(self, inputs: Float32Array, start: Arrays) -> int:
        return int(start["in_use"].sum()) + (0 if start["asked"][0] else steps_before_mark(inputs))

    def why_unsuited(self, inputs: Float32Array, answer_steps: int) -> str | None:
        mark = steps_before_mark(inputs)
        # A question is written in the channels that the facts use.
        is_asked = inputs[mark : mark + 1, inputs[:mark].any(0)][:, :-1].any()
        return None if is_asked and not inputs[mark + 1 :].any() else "needs_question"


MACHINE = _StoredOnce(
    settings=MemoryNetworkSettings,
    title="Memory network",
    network=MemoryNetwork,
    fields=FIELDS,
    default_recipes={"-memnet": _RECIPE},
    shipped_recipes={"path-memnet": _RECIPE, "stories-memnet": _STORIES},
    differences_if=(
        *((text, lambda used: not used["ages"]) for text in _WITHOUT_AGES),
        *((text, lambda used: used["ages"]) for text in _WITH_AGES),
    ),
    trains_live=True,
    live_settings=("memory_locations",),
    max_steps=1024,
    max_locations=256,
)
