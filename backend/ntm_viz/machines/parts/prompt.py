"""For machines that store a prompt and then compute. The last input channel marks its end."""

import numpy as np
from torch import Tensor

from ntm_viz.arrays import Float32Array


def is_marked(inputs: Tensor) -> Tensor:
    """inputs (B, I) -> (B, 1): 1 where the last channel is set."""
    return (inputs[:, -1:] > 0.5).to(inputs.dtype)


def shared_prompt(inputs: Tensor) -> int | None:
    """inputs (B, T, I): the step at which all are first marked, unless it is first or last."""
    prompt, *others = {steps_before_mark(each) for each in inputs.cpu().numpy()}
    return None if others or not 0 < prompt < inputs.shape[1] - 1 else prompt


def steps_before_mark(inputs: Float32Array) -> int:
    """How many of the inputs (T, I) come before the first marked one."""
    return int(np.append(inputs[:, -1] > 0.5, True).argmax())
