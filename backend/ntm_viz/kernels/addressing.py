"""Equations 5 to 9, each followed by its gradient."""

import numpy as np

from ntm_viz.kernels.compiler import kernel
from ntm_viz.kernels.heads import BETA, GAMMA, GATE, SHIFT
from ntm_viz.kernels.scalar import ONE, ZERO, f32, log
from ntm_viz.kernels.vectors import clear, copy, dot, softmax, softmax_backward
from ntm_viz.machine import addressing as reference
from ntm_viz.machine.recording import Floats

NORM_EPSILON = f32(reference.NORM_EPSILON)
LOG_EPSILON = f32(reference.LOG_EPSILON)

# The rows of one head's stages: those of `recording.STAGES`, then one kept for the gradient.
SIMILARITY, CONTENT, GATED, SHIFTED, SHARPENED, WEIGHTING, INVERSE_NORM = range(7)
STAGE_ROWS = 7


@kernel
def cosine_similarity(key: Floats, memory: Floats, out: Floats, inverse_norm: Floats) -> None:
    """Equation 6."""
    clear(out)
    clear(inverse_norm)
    for m in range(len(key)):
        component = key[m]
        for n in range(len(out)):
            value = memory[m, n]
            out[n] += component * value
            inverse_norm[n] += value * value
    inverse_key_norm = ONE / np.sqrt(dot(key, key) + NORM_EPSILON)
    for n in range(len(out)):
        inverse_norm[n] = ONE / np.sqrt(inverse_norm[n] + NORM_EPSILON)
        out[n] *= inverse_key_norm * inverse_norm[n]


@kernel
def cosine_similarity_backward(
    key: Floats, memory: Floats, stages: Floats, work: Floats, d_key: Floats, d_memory: Floats
) -> None:
    """work[0] is d_similarity. Sets d_key and adds to d_memory."""
    similarity, inverse_norm = stages[SIMILARITY], stages[INVERSE_NORM]
    d_dot, shrink = work[0], work[1]
    inverse_key_norm = ONE / np.sqrt(dot(key, key) + NORM_EPSILON)
    key_shrink = dot(d_dot, similarity) * inverse_key_norm * inverse_key_norm
    for n in range(len(d_dot)):
        scaled = d_dot[n] * inverse_norm[n]
        shrink[n] = scaled * similarity[n] * inverse_norm[n]
        d_dot[n] = scaled * inverse_key_norm
    for m in range(len(key)):
        component, total = key[m], ZERO
        for n in range(len(d_dot)):
            value, pull = memory[m, n], d_dot[n]
            total += pull * value
            d_memory[m, n] += pull * component - shrink[n] * value
        d_key[m] = total - key_shrink * component


@kernel
def focus_by_content(similarity: Floats, beta: f32, out: Floats) -> None:
    """Equation 5."""
    copy(similarity, out)
    softmax(out, beta)


@kernel
def focus_by_content_backward(stages: Floats, beta: f32, d: Floats) -> f32:
    """d: d_content on entry, d_similarity on return. Returns d_beta."""
    softmax_backward(stages[CONTENT], d)
    d_beta = dot(d, stages[SIMILARITY])
    for n in range(len(d)):
        d[n] *= beta
    return d_beta


@kernel
def interpolate(content: Floats, previous: Floats, gate: f32, out: Floats) -> None:
    """Equation 7."""
    for n in range(len(out)):
        out[n] = gate * content[n] + (ONE - gate) * previous[n]


@kernel
def interpolate_backward(
    content: Floats, previous: Floats, gate: f32, d: Floats, d_previous: Floats
) -> f32:
    """d: d_gated on entry, d_content on return. Sets d_previous and returns d_gate."""
    d_gate = ZERO
    for n in range(len(d)):
        d_gated = d[n]
        d_gate += d_gated * (content[n] - previous[n])
        d_previous[n] = (ONE - gate) * d_gated
        d[n] = gate * d_gated
    return d_gate


@kernel
def circular_shift(gated: Floats, back: f32, stay: f32, forward: f32, out: Floats) -> None:
    """Equation 8. The two ends are apart, so that the loop has no modulo."""
    below, here, above, inner = gated[:-2], gated[1:-1], gated[2:], out[1:-1]
    for n in range(len(inner)):
        inner[n] = back * above[n] + stay * here[n] + forward * below[n]
    out[0] = back * gated[1] + stay * gated[0] + forward * gated[-1]
    out[-1] = back * gated[0] + stay * gated[-1] + forward * gated[-2]


@kernel
def circular_shift_backward(
    gated: Floats, shift: Floats, d_shifted: Floats, d_gated: Floats, d_shift: Floats
) -> None:
    """Sets d_gated, which is the opposite shift of d_shifted, and d_shift."""
    circular_shift(d_shifted, shift[2], shift[1], shift[0], d_gated)
    d_shift[0] = dot(d_shifted[:-1], gated[1:]) + d_shifted[-1] * gated[0]
    d_shift[1] = dot(d_shifted, gated)
    d_shift[2] = dot(d_shifted[1:], gated[:-1]) + d_shifted[0] * gated[-1]


@kernel
def sharpen(shifted: Floats, gamma: f32, out: Floats) -> None:
    """Equation 9."""
    for n in range(len(out)):
        out[n] = log(max(shifted[n], ZERO) + LOG_EPSILON)
    softmax(out, gamma)


@kernel
def sharpen_backward(stages: Floats, gamma: f32, d: Floats) -> f32:
    """d: d_sharpened on entry, d_shifted on return. Returns d_gamma."""
    shifted = stages[SHIFTED]
    softmax_backward(stages[SHARPENED], d)
    d_gamma = ZERO
    for n in range(len(d)):
        floored = max(shifted[n], ZERO) + LOG_EPSILON
        d_gamma += d[n] * log(floored)
        d[n] *= gamma / floored
    return d_gamma


@kernel
def address(memory: Floats, previous: Floats, head: Floats, stages: Floats) -> None:
    """Fill one head's stages from its parameters."""
    key, rest = head[: len(memory)], head[len(memory) :]
    cosine_similarity(key, memory, stages[SIMILARITY], stages[INVERSE_NORM])
    focus_by_content(stages[SIMILARITY], rest[BETA], stages[CONTENT])
    interpolate(stages[CONTENT], previous, rest[GATE], stages[GATED])
    circular_shift(stages[GATED], rest[SHIFT], rest[SHIFT + 1], rest[SHIFT + 2], stages[SHIFTED])
    sharpen(stages[SHIFTED], rest[GAMMA], stages[SHARPENED])
    copy(stages[SHARPENED], stages[WEIGHTING])


@kernel
def address_backward(
    memory: Floats,
    previous: Floats,
    head: Floats,
    stages: Floats,
    d_weighting: Floats,
    d_head: Floats,
    d_memory: Floats,
    work: Floats,
) -> None:
    """d_weighting: by this step's weighting on entry, by the previous step's on return."""
    width = len(memory)
    rest, d_rest, d = head[width:], d_head[width:], work[0]
    d_rest[GAMMA] = sharpen_backward(stages, rest[GAMMA], d_weighting)
    circular_shift_backward(stages[GATED], rest[SHIFT:], d_weighting, d, d_rest[SHIFT:])
    d_rest[GATE] = interpolate_backward(stages[CONTENT], previous, rest[GATE], d, d_weighting)
    d_rest[BETA] = focus_by_content_backward(stages, rest[BETA], d)
    cosine_similarity_backward(head[:width], memory, stages, work, d_head, d_memory)
