"""Where a head looks: equations 5 to 9."""

from typing import NamedTuple

import torch
from torch import Tensor

NORM_EPSILON = 1e-8
LOG_EPSILON = 1e-12


class Addressing(NamedTuple):
    """The stages of one head's weighting, each (B, N)."""

    similarity: Tensor
    content: Tensor
    gated: Tensor
    shifted: Tensor
    sharpened: Tensor


def cosine_similarity(key: Tensor, memory: Tensor) -> Tensor:
    """Equation 6. key (B, M), memory (B, N, M) -> (B, N)."""
    # Epsilon goes under the root, so that a zero vector has a finite gradient too.
    key_norm = (key.square().sum(-1, keepdim=True) + NORM_EPSILON).sqrt()
    location_norms = (memory.square().sum(-1) + NORM_EPSILON).sqrt()
    return (memory @ key.unsqueeze(-1)).squeeze(-1) / (key_norm * location_norms)


def focus_by_content(similarity: Tensor, beta: Tensor) -> Tensor:
    """Equation 5. beta (B, 1)."""
    return torch.softmax(beta * similarity, dim=-1)


def interpolate(content: Tensor, previous: Tensor, gate: Tensor) -> Tensor:
    """Equation 7. gate (B, 1)."""
    return gate * content + (1 - gate) * previous


def circular_shift(gated: Tensor, shift: Tensor) -> Tensor:
    """Equation 8. shift (B, 3) weighs the offsets -1, 0 and +1."""
    back, stay, forward = shift.chunk(3, dim=-1)
    return back * gated.roll(-1, dims=-1) + stay * gated + forward * gated.roll(1, dims=-1)


def sharpen(shifted: Tensor, gamma: Tensor) -> Tensor:
    """Equation 9, in logarithms: the powers themselves underflow to 0 / 0. gamma (B, 1)."""
    return torch.softmax(gamma * (shifted.clamp(min=0) + LOG_EPSILON).log(), dim=-1)


def address(
    memory: Tensor,
    previous: Tensor,
    key: Tensor,
    beta: Tensor,
    gate: Tensor,
    shift: Tensor,
    gamma: Tensor,
) -> Addressing:
    """The paper's figure 2: content, gate, shift, sharpen."""
    similarity = cosine_similarity(key, memory)
    content = focus_by_content(similarity, beta)
    gated = interpolate(content, previous, gate)
    shifted = circular_shift(gated, shift)
    return Addressing(similarity, content, gated, shifted, sharpen(shifted, gamma))
