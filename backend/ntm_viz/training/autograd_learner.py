"""An update in plain torch, for any machine and either optimiser."""

import math
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ntm_viz.engines import Engine, batch_logits
from ntm_viz.machines import machine_of
from ntm_viz.machines.parts.learner import ADAM_DECAYS, ADAM_EPSILON, MAX_NORM, Batch
from ntm_viz.machines.parts.network import Network
from ntm_viz.training.recipe import Recipe
from ntm_viz.training.rmsprop import GravesRMSProp

PAPER_CLIP = 10.0


def optimiser_for(
    recipe: Recipe, parameters: Iterable[torch.nn.Parameter]
) -> torch.optim.Optimizer:
    rate = recipe.learning_rate
    if recipe.optimiser == "rmsprop":
        return GravesRMSProp(parameters, rate)
    return torch.optim.AdamW(
        parameters, rate, ADAM_DECAYS, ADAM_EPSILON, recipe.weight_decay, fused=True
    )


def load_optimisers() -> None:
    """A process's first torch optimiser takes seconds to make, because of what it imports."""
    torch.optim.AdamW([torch.zeros(1)])


class AutogradLearner:
    """The reference for a machine's own `Learner`."""

    def __init__(
        self,
        network: Network[Any],
        optimiser: torch.optim.Optimizer,
        engine: Engine,
        clipping: bool = True,
    ) -> None:
        self._most_each, self._most_norm = (PAPER_CLIP, MAX_NORM) if clipping else (math.inf,) * 2
        self.network, self.optimiser, self.engine = network, optimiser, engine
        self.parameters = list(network.parameters())

    def update(self, batch: Batch, rate: float) -> float:
        device = self.parameters[0].device
        inputs = torch.from_numpy(batch.inputs).to(device)
        noise = None if batch.noise is None else torch.from_numpy(batch.noise).to(device)
        logits = self._logits(inputs, noise, batch)
        if batch.nearest_targets:
            batch = batch._replace(targets=batch.nearest_targets(logits.detach().cpu().numpy()))
        logits = logits[:, torch.from_numpy(batch.scored)]
        targets = torch.from_numpy(batch.targets[:, batch.scored]).to(device)
        if batch.has_symbols:
            loss = -(targets * logits.log_softmax(2)).sum() / batch.answers
            wrong = (targets.gather(2, logits.argmax(2, True))[..., 0] == 0) & targets.any(2)
        else:
            loss = binary_cross_entropy_with_logits(logits, targets)
            wrong = (logits > 0) != (targets > 0.5)
        self.optimiser.zero_grad()
        self.optimiser.param_groups[0]["lr"] = rate
        if isinstance(self.optimiser, GravesRMSProp):
            # The paper clips the gradient of a whole sequence's cost, not of the mean of its bits.
            torch.autograd.backward(loss * (batch.answers / len(inputs)))
            norm = torch.nn.utils.clip_grad_norm_(self.parameters, math.inf, foreach=True)
            torch.nn.utils.clip_grad_value_(self.parameters, self._most_each, foreach=True)
        else:
            torch.autograd.backward(loss)
            norm = torch.nn.utils.clip_grad_norm_(self.parameters, self._most_norm, foreach=True)
        if norm.isfinite():
            self.optimiser.step()
        return float(wrong.sum()) / len(inputs)

    def _logits(self, inputs: Tensor, noise: Tensor | None, batch: Batch) -> Tensor:
        answers = (
            torch.from_numpy(each).to(inputs.device) for each in (batch.targets, batch.scored)
        )
        taught = machine_of(self.network.config).taught_logits(self.network, inputs, *answers)
        if taught is not None:
            return taught
        return batch_logits(
            self.network, inputs, self.engine, batch.locations, noise, batch.displace_at
        )
