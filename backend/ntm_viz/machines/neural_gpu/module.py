"""A strip of cells that all update at once. Each blank step is one round, and reads one cell."""

from typing import Literal, NamedTuple

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import hardsigmoid, hardtanh, pad

from ntm_viz.machines.parts.network import Network, Step, Tap, untapped
from ntm_viz.machines.parts.prompt import is_marked
from ntm_viz.machines.parts.rescale import Rescale
from ntm_viz.machines.parts.settings import ModelConfig

NOISE_STRIDE = 7919


class NeuralGPUSettings(ModelConfig):
    """The strip has room for `memory_locations` cells, each of `memory_width` maps."""

    kind: Literal["neural-gpu"] = "neural-gpu"
    learned_memory: Literal[False] = False
    diagonal_gates: bool = Field(
        False,
        description="A third of the maps move one cell up at each round and a third down, and the "
        "gates and tanh are piecewise linear (Freivalds and Liepins 2017).",
    )


class State(NamedTuple):
    memory: Tensor  # (B, N, M): the strip
    in_use: Tensor  # (B, N)
    rounds: Tensor  # (B, 1): how many have run; -1 until the prompt has ended


def gate(raw: Tensor) -> Tensor:
    """The paper's gate cutoff: a sigmoid that reaches 0 and 1, so a gate can close fully."""
    return (1.2 * raw.sigmoid() - 0.1).clamp(0, 1)


def neighbourhoods(strip: Tensor) -> Tensor:
    """(B, N, M) -> (B, N, 3M). A linear layer on these is a convolution of width 3."""
    padded = pad(strip, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], strip, padded[:, 2:]], -1)


def moved_along(strip: Tensor) -> Tensor:
    """(B, N, M). The first third of the maps move up a cell, and the last third move down."""
    third = strip.shape[2] // 3
    up, still, down = torch.split(strip, [third, strip.shape[2] - 2 * third, third], -1)
    return torch.cat([pad(up, (0, 0, 1, -1)), still, pad(down, (0, 0, -1, 1))], -1)


def _window(noise: Tensor, number: int, size: int) -> Tensor:
    """Each round takes another stretch of the same noise, which is cheaper than drawing more."""
    first = number * NOISE_STRIDE % (noise.numel() - size)
    return noise.flatten()[first : first + size]


class NeuralGPU(Network[State]):
    config: NeuralGPUSettings

    def __init__(self, config: NeuralGPUSettings) -> None:
        super().__init__()
        self.config, maps = config, config.memory_width
        self.rescale = Rescale(config)
        self.embed = nn.Linear(config.input_size, maps)
        self.gates, self.candidate = nn.Linear(3 * maps, 2 * maps), nn.Linear(3 * maps, maps)
        self.output = nn.Linear(maps, config.output_size)

    def initial_state(self, batch: int, locations: int | None = None) -> State:
        """Starts with one blank cell, so that the answer can be one digit longer than the input."""
        zeros, n = self.embed.weight.new_zeros, locations or self.config.memory_locations
        in_use = pad(zeros(batch, n - 1), (1, 0), value=1)
        return State(zeros(batch, n, self.config.memory_width), in_use, zeros(batch, 1) - 1)

    def cell_for(self, inputs: Tensor) -> Tensor:
        return torch.tanh(self.embed(self.rescale(inputs)))

    def round(self, strip: Tensor) -> tuple[Tensor, Tensor]:
        """The paper's convolutional gated recurrent unit. Returns the strip and the update gate."""
        raw = self.gates(neighbourhoods(strip)) + 1
        if self.config.diagonal_gates:
            keep, reset = hardsigmoid(1.5 * raw).chunk(2, -1)
            candidate = hardtanh(self.candidate(neighbourhoods(reset * strip)))
            return candidate.lerp(moved_along(strip), keep), keep
        keep, reset = gate(raw).chunk(2, -1)
        candidate = self.candidate(neighbourhoods(reset * strip)).tanh()
        return candidate.lerp(strip, keep), keep

    def step(self, inputs: Tensor, state: State, *, tap: Tap = untapped) -> Step[State]:
        working = (state.rounds >= 0).to(inputs.dtype)
        ending = is_marked(inputs) * (1 - working)
        storing = 1 - working - ending

        # 1. An input enters at cell 0 and pushes the others along, as digits do in a calculator.
        strip = tap("initial_memory", state.memory)
        pushed = torch.cat([self.cell_for(inputs)[:, None], strip[:, :-1]], 1)
        strip = strip.lerp(pushed, storing[..., None])
        in_use = state.in_use.lerp(pad(state.in_use[:, :-1], (1, 0), value=1), storing)

        # 2. In a round, every cell changes, from itself and the two cells on each side.
        updated, keep = self.round(strip)
        active = working * tap("in_use", in_use)
        tap("renewal", active * (1 - keep.mean(-1)))
        strip = tap("memory", strip.lerp(updated, active[..., None]))

        # 3. Answer k is cell k, after round k + 1.
        logits = self.output(strip)
        tap("readout", logits.sigmoid())
        numbers = torch.arange(strip.shape[1], device=strip.device)
        read_at = tap("read_at", active * (numbers == state.rounds))
        answer = (read_at[..., None] * logits).sum(1)
        return Step(answer, State(strip, in_use, state.rounds + working + ending))

    def forward(self, inputs: Tensor, prompt: int, noise: Tensor | None = None) -> Tensor:
        """The same as stepping, for inputs (B, T, I) all marked at step `prompt`; but faster."""
        steps = inputs.shape[1]
        strip = pad(self.cell_for(inputs[:, :prompt]).flip(1), (0, 0, 0, 1))
        read = []
        for cell in range(min(steps - prompt - 1, prompt + 1)):
            if noise is not None:
                strip = strip + _window(noise, cell, strip.numel()).view_as(strip)
            strip = self.round(strip)[0]
            read.append(strip[:, cell])
        logits = self.output(torch.stack(read, 1))
        return pad(logits, (0, 0, prompt + 1, steps - prompt - 1 - len(read)))
