"""The Neural GPU's and the memory network's whole-sequence paths, against their readable steps."""

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from ntm_viz import engines
from ntm_viz.machines import build_network, machine_of
from ntm_viz.machines.memnet.module import MemoryNetworkSettings
from ntm_viz.machines.neural_gpu.module import NeuralGPUSettings
from ntm_viz.machines.neural_gpu.trace import is_plain
from ntm_viz.machines.parts.tracer import TraceSpec, arrays_of
from ntm_viz.tracing.fields import arrays_named
from tests.support.checks import assert_same

SIZES = {
    "input_size": st.just(3),
    "output_size": st.integers(1, 3),
    "memory_locations": st.integers(9, 12),
    "input_scale": st.sampled_from([(), (2, 1, -1)]),
}
GPUS = st.builds(
    NeuralGPUSettings, **SIZES, memory_width=st.integers(1, 9), diagonal_gates=st.booleans()
)
MEMNETS = st.builds(
    MemoryNetworkSettings, **SIZES, memory_width=st.just(16), ages=st.integers(0, 9)
)
RUNS = {"prompt": st.integers(0, 8), "rest": st.integers(1, 12), "seed": st.integers(0, 2**16)}


def network_and_spec(config, prompt, rest, seed):
    """The steps after the mark are not blank, and must be ignored alike."""
    torch.manual_seed(seed)
    network, rng = build_network(config), np.random.default_rng(seed)
    inputs = rng.random((prompt + 1 + rest, 3), np.float32)
    inputs[: prompt + 1, -1] = np.arange(prompt + 1) == prompt
    first, last = sorted(rng.integers(len(inputs), size=2))
    wanted = dict(arrays_named([field.name for field in machine_of(config).fields], config))
    start = arrays_of(network.initial_state(1))
    return network, TraceSpec(inputs, start, range(first, last + 1), wanted, {}, [])


@given(config=GPUS, **RUNS)
def test_the_neural_gpus_trace_is_that_of_its_steps(config, prompt, rest, seed):
    network, spec = network_and_spec(config, prompt, rest, seed)
    assert is_plain(spec)
    machine = machine_of(config)
    fast, stepped = (machine.trace(network, spec, each) for each in ("fused", "reference"))
    assert_same(fast._asdict(), stepped._asdict(), 1e-5)


@given(config=GPUS | MEMNETS, **RUNS)
def test_a_batchs_logits_are_those_of_its_steps(config, prompt, rest, seed):
    network, spec = network_and_spec(config, prompt, rest, seed)
    stepped = engines.trace(network, spec, "reference").logits
    assert_same(engines.predict(network, spec.inputs[None])[0], stepped, 1e-5)
