"""A whole run's trace, faster than stepping: no round runs during the prompt or on unused cells."""

from collections.abc import Callable

import numpy as np
import torch

from ntm_viz.arrays import Float32Array
from ntm_viz.machines.neural_gpu.module import NeuralGPU
from ntm_viz.machines.parts.prompt import steps_before_mark
from ntm_viz.machines.parts.tracer import Traced, TraceSpec


def is_plain(spec: TraceSpec) -> bool:
    """Whether the run starts from nothing, has no intervention, and reaches its first round."""
    start, prompt = spec.start, steps_before_mark(spec.inputs)
    is_blank = start["rounds"][0] < 0 and start["in_use"][0] == start["in_use"].sum() == 1
    fits = prompt + 1 < len(spec.inputs) and prompt < len(start["in_use"])
    return bool(is_blank and fits and not (start["memory"].any() or spec.edits or spec.forced))


@torch.inference_mode()
def trace_plain(network: NeuralGPU, spec: TraceSpec) -> Traced:
    """The same as `trace_by_tap`, for a run that `is_plain`."""
    steps, (locations, width) = len(spec.inputs), spec.start["memory"].shape
    prompt, numbers = steps_before_mark(spec.inputs), torch.arange(locations)
    cells, rounds = prompt + 1, torch.arange(steps) - prompt - 1

    # Row 0 of `given` is a blank cell. After step t, cell c holds the input of step t - c.
    given = torch.zeros(cells, width)
    given[1:] = network.cell_for(torch.tensor(spec.inputs[:prompt]))
    entered = (torch.arange(steps) + 1).clamp(max=prompt)[:, None]
    strips, renewal = torch.empty(steps, cells, width), torch.zeros(steps, locations)
    strips[:cells] = given[(entered[:cells] - numbers[:cells]).clamp(min=0)]
    for step in range(cells, steps):
        strips[step], keep = network.round(strips[step - 1 : step])
        renewal[step, :cells] = 1 - keep[0].mean(-1)

    logits = network.output.bias.repeat(steps, locations, 1)
    logits[:, :cells] = network.output(strips)
    in_use = (numbers <= entered).float()
    read_at = in_use * (numbers == rounds[:, None])
    window = slice(spec.window.start, spec.window.stop)

    def whole(rows: torch.Tensor) -> np.ndarray:
        """With the unused cells. NumPy's zeros cost nothing until they are written to."""
        memory = np.zeros((len(rows), locations, width), np.float32)
        memory[:, :cells] = rows.numpy()
        return memory

    before = strips[window.start - 1 : window.start] if window.start else 0 * strips[:1]
    make: dict[str, Callable[[], Float32Array]] = {
        "initial_memory": lambda: whole(before)[0],
        "memory": lambda: whole(strips[window]),
        "in_use": lambda: in_use[window].numpy(),
        "renewal": lambda: renewal[window].numpy(),
        "readout": lambda: logits[window].sigmoid().numpy(),
        "read_at": lambda: read_at[window].numpy(),
    }
    final = {
        "memory": whole(strips[-1:])[0],
        "in_use": in_use[-1].numpy(),
        "rounds": np.array([steps - cells], np.float32),
    }
    answers = (read_at[..., None] * logits).sum(1).numpy()
    return Traced(answers, {name: make[name]() for name in spec.wanted}, final)
