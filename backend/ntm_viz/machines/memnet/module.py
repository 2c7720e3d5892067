"""It stores each input once. A marked step gives the question, and each later step is a hop."""

from typing import Literal, NamedTuple

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import pad

from ntm_viz.machines.parts.memory import add, read
from ntm_viz.machines.parts.network import Network, Step, Tap, untapped
from ntm_viz.machines.parts.prompt import is_marked
from ntm_viz.machines.parts.rescale import Rescale
from ntm_viz.machines.parts.settings import ModelConfig

WRITER, HEAD = "write_heads.0.", "read_heads.0."
NOWHERE = -1e9
AGE_SCALE = 0.1


class MemoryNetworkSettings(ModelConfig):
    """A location holds a key and then a value, each of `memory_width` / 2 numbers."""

    kind: Literal["memnet"] = "memnet"
    memory_width: Literal[16, 32, 48, 64, 128] = 48
    read_heads: Literal[1] = 1
    write_heads: Literal[1] = 1
    learned_memory: Literal[False] = False
    ages: int = Field(
        0,
        ge=0,
        le=256,
        description="How many of the newest inputs get a learned code for their age. Older ones "
        "share the last code. With 0, the order of the inputs is lost.",
    )

    def axis_sizes(self) -> dict[str, int]:
        return super().axis_sizes() | {"half_width": self.memory_width // 2}


class State(NamedTuple):
    memory: Tensor  # (B, N, key and value)
    in_use: Tensor  # (B, N)
    query: Tensor  # (B, D)
    asked: Tensor  # (B, 1): whether the question has come


class MemoryNetwork(Network[State]):
    """The paper's section 2, with the layer-wise tying of 2.2: every hop has the same weights."""

    config: MemoryNetworkSettings

    def __init__(self, config: MemoryNetworkSettings) -> None:
        super().__init__()
        self.config, size = config, config.memory_width // 2
        self.rescale = Rescale(config)
        self.store = nn.Linear(config.input_size, 2 * size)  # The paper's A and C
        self.ask = nn.Linear(config.input_size, size)  # B
        self.carry = nn.Linear(size, size, bias=False)  # H
        self.output = nn.Linear(size, config.output_size)  # W
        if config.ages:
            self.age_codes = nn.Parameter(torch.empty(config.ages, 2 * size))  # T
            # On the meta device, drawing them would import torch's compiler, which is slow.
            if not self.age_codes.is_meta:
                self.age_codes.data = AGE_SCALE * torch.randn(config.ages, 2 * size)

    def initial_state(self, batch: int, locations: int | None = None) -> State:
        zeros, width = self.ask.weight.new_zeros, self.config.memory_width
        n = locations or self.config.memory_locations
        return State(
            zeros(batch, n, width), zeros(batch, n), zeros(batch, width // 2), zeros(batch, 1)
        )

    def step(self, inputs: Tensor, state: State, *, tap: Tap = untapped) -> Step[State]:
        seen, hopping = self.rescale(inputs), state.asked
        asking = is_marked(inputs) * (1 - hopping)
        storing = 1 - hopping - asking

        # 1. An input goes to the next empty location.
        numbers = torch.arange(state.in_use.shape[1], device=inputs.device)
        place = tap(WRITER + "weighting", storing * (numbers == state.in_use.sum(-1, keepdim=True)))
        pair = tap(WRITER + "add", self.store(seen))
        memory = add(tap("initial_memory", state.memory), place, pair)
        in_use = tap("in_use", state.in_use + place)
        # Once the question has come, the inputs' ages are known: the paper's temporal encoding.
        if self.config.ages:
            ages = (in_use.sum(-1, keepdim=True) - 1 - numbers).long()
            memory = memory + (asking * in_use)[..., None] * self._code_for(ages)
        memory = tap("memory", memory)

        # 2. A hop matches the query with every key, and reads the values: equations 1 and 2.
        keys, values = memory.chunk(2, -1)
        query = tap(HEAD + "query", state.query + asking * self.ask(seen))
        scores = tap(HEAD + "similarity", (keys @ query[:, :, None])[:, :, 0])
        weighting = tap(HEAD + "weighting", hopping * (scores + NOWHERE * (1 - in_use)).softmax(-1))
        vector = tap(HEAD + "vector", read(values, weighting))

        # 3. What was read becomes the next query, and gives this hop's answer.
        query = query.lerp(self.carry(query) + vector, hopping)
        return Step(self.output(query), State(memory, in_use, query, hopping + asking))

    def _code_for(self, ages: Tensor) -> Tensor:
        return self.age_codes[ages.clamp(0, self.config.ages - 1)]

    def forward(self, inputs: Tensor, prompt: int) -> Tensor:
        """The same as stepping, for inputs (B, T, I) all marked at step `prompt`; but faster."""
        seen = self.rescale(inputs)
        memory = self.store(seen[:, :prompt])
        if self.config.ages:
            memory = memory + self._code_for(torch.arange(prompt, device=inputs.device).flip(0))
        (keys, values), queries = memory.chunk(2, -1), [self.ask(seen[:, prompt])]
        for _ in range(prompt + 1, inputs.shape[1]):
            weighting = (keys * queries[-1][:, None]).sum(-1).softmax(-1)
            queries.append(self.carry(queries[-1]) + (weighting[..., None] * values).sum(1))
        logits: Tensor = self.output(pad(torch.stack(queries, 1), (0, 0, prompt, 0)))
        return logits
