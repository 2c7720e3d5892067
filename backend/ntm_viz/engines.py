"""The choice between the compiled kernels and the plain torch machine."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

import numpy as np
import torch
from torch import Tensor

from ntm_viz.errors import Refusal
from ntm_viz.machine.baseline import Baseline
from ntm_viz.machine.config import ModelConfig
from ntm_viz.machine.network import Network
from ntm_viz.machine.ntm import NTM
from ntm_viz.machine.record import record as record_reference
from ntm_viz.machine.recording import Floats, Interventions, Recording, Wanted

Engine = Literal["fused", "reference"]
# Steps × locations in one call: the kernels keep every stage of each.
CELLS_AT_ONCE = 250_000


def check_engine(engine: str) -> None:
    """A misspelt name would otherwise run the kernels without a word."""
    if engine not in get_args(Engine):
        raise Refusal("invalid", "engine", reason=f"Choose {' or '.join(get_args(Engine))}")


def use_one_thread() -> None:
    """The operations are too small to share out, and denormal numbers are slow."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


@contextmanager
def one_thread() -> Iterator[None]:
    """For a library call, which must give the caller's threads back."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def batch_logits(
    network: Network,
    inputs: Tensor,
    engine: Engine = "fused",
    locations: int | None = None,
    noise: Tensor | None = None,
    displace_at: int = -1,
) -> Tensor:
    """inputs (B, T, I) -> logits (B, T, O), differentiable. See `NTM.forward`."""
    if isinstance(network, Baseline):
        return network.forward(inputs, network.initial_state(len(inputs)))[0]
    state = network.initial_state(len(inputs), locations)
    if engine == "reference":
        return network.forward(inputs, state, noise, displace_at)
    from ntm_viz.kernels.autograd import fused_logits

    return fused_logits(network, inputs, state, noise, displace_at)


@torch.no_grad()
def predict(
    network: Network, inputs: Floats, engine: Engine = "fused", locations: int | None = None
) -> Floats:
    """inputs (B, T, I) -> logits (B, T, O)."""
    tensor = torch.from_numpy(inputs).to(network.output.weight.device)
    cells = inputs.shape[1] * (locations or network.config.memory_locations)
    parts = torch.split(tensor, max(1, CELLS_AT_ONCE // cells))
    logits = torch.cat([batch_logits(network, part, engine, locations) for part in parts])
    return logits.cpu().numpy()


def record(
    ntm: NTM,
    inputs: Floats,
    start: dict[str, Floats],
    changes: Interventions,
    wanted: Wanted,
    engine: Engine = "fused",
) -> Recording:
    """Trace one sequence of inputs (T, I) on from the state `start`."""
    if engine == "reference":
        return record_reference(ntm, inputs, start, changes, wanted)
    from ntm_viz.kernels.record import record as record_fused

    return record_fused(ntm, inputs, start, changes, wanted)


def compile_kernels(for_training: bool = True) -> None:
    """Compile them now, or load them from the cache, by running the smallest machine."""
    ntm = NTM(ModelConfig(input_size=1, output_size=1, controller_size=1, memory_width=1))
    start = {name: part[0].numpy() for name, part in ntm.initial_state(1)._asdict().items()}
    floats, integers = np.zeros((1, 0), np.float32), np.zeros(0, np.int64)
    unpinned = np.full((1, ntm.config.heads), -1, np.int64)
    untouched = Interventions(floats, unpinned, floats, integers, integers, floats)
    record(ntm, np.zeros((1, 1), np.float32), start, untouched, Wanted(0, 0, False, ()))
    if for_training:
        torch.autograd.backward(batch_logits(ntm, torch.zeros(1, 1, 1)).sum())


def cache_kernels() -> None:
    """Compile them in another process, if they are not cached yet.

    numba's code rounds differently when fresh and when loaded from its cache, and training
    magnifies that. This way a machine's first training gives the same weights as its later ones.
    """
    from ntm_viz.kernels.compiler import awaits_caching
    from ntm_viz.kernels.sweeps import backward

    if awaits_caching(backward):
        script = "from ntm_viz.engines import compile_kernels; compile_kernels()"
        subprocess.run([sys.executable, "-P", "-c", script], check=False)
