"""The plain LSTM that the paper compares with: all it remembers is in a state of fixed size."""

import torch
from torch import Tensor

from ntm_viz.machines.lstm import recipes
from ntm_viz.machines.lstm.module import Baseline, LSTMSettings
from ntm_viz.machines.parts.fields import Field
from ntm_viz.machines.parts.machine import Engine, Machine
from ntm_viz.machines.parts.tracer import Traced, TraceSpec, arrays_of, state_from
from ntm_viz.moved import _renamed_arguments


class _WholeSequences(Machine[Baseline]):
    """torch runs a whole sequence in one call, far faster than step by step."""

    def logits(
        self,
        network: Baseline,
        inputs: Tensor,
        engine: Engine,
        locations: int | None,
        noise: Tensor | None,
        displace_at: int,
    ) -> Tensor:
        return network.forward(inputs, network.initial_state(len(inputs)))[0]

    def forget_biases(self, network: Baseline) -> list[Tensor]:
        biases = (each for name, each in network.lstm.named_parameters() if "bias_ih" in name)
        return [each.chunk(4)[1] for each in biases]

    @_renamed_arguments(errand="spec")
    @torch.no_grad()
    def trace(self, network: Baseline, spec: TraceSpec, engine: Engine) -> Traced:
        if engine == "reference":
            return super().trace(network, spec, engine)
        inputs = torch.tensor(spec.inputs)[None]
        hidden, state = network.unroll(inputs, state_from(network, spec.start))
        recorded = hidden[0, spec.window.start : spec.window.stop].numpy()
        arrays = dict.fromkeys(spec.wanted, recorded)
        return Traced(network.output(hidden)[0].numpy(), arrays, arrays_of(state))


MACHINE = _WholeSequences(
    settings=LSTMSettings,
    title="Plain LSTM",
    network=Baseline,
    fields=(Field("hidden", ("steps", "units"), "A plain LSTM's last layer.", -1, 1),),
    default_recipes=recipes.DEFAULT,
    shipped_recipes=recipes.SHIPPED,
    paper_fast_tasks=recipes.PAPER_FAST_TASKS,
    trains_live=True,
    _runs_in_browser=True,
    live_settings=("controller_size", "layers"),
    is_rival=True,
    starts=recipes.STARTS,
)
