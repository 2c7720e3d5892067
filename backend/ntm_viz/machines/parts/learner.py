"""What turns a batch into a change of the weights."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ntm_viz.arrays import Float32Array

ADAM_DECAYS, ADAM_EPSILON = (0.9, 0.99), 1e-8
MAX_NORM = 1.0
"""Adam's gradient, that of the mean cross-entropy of a bit or symbol, is clipped to this length."""


class Batch(NamedTuple):
    """Problems of one size, and the aids to train them with."""

    inputs: Float32Array  # (B, T, I)
    targets: Float32Array  # (B, T, O)
    scored: NDArray[np.bool_]  # (T,)
    locations: int | None
    noise: Float32Array | None  # (B, T, the machine's noise size, then any for its state)
    displace_at: int
    has_symbols: bool = False
    """Whether each target is one symbol, or all zeros once its answer has ended."""
    nearest_targets: Callable[[Float32Array], Float32Array] | None = None
    """From the logits: of several right answers, the nearest. A learner may keep `targets`."""

    @property
    def answers(self) -> int:
        """How many symbols, or else bits, the loss is the mean of."""
        if self.has_symbols:
            return max(1, int(self.targets[:, self.scored].sum()))
        return int(len(self.targets) * self.scored.sum() * self.targets.shape[2])


class Learner(Protocol):
    """Holds the optimiser's state."""

    def update(self, batch: Batch, rate: float) -> float:
        """Returns a sequence's mean wrong bits or symbols.

        A gradient that is not finite changes nothing.
        """
