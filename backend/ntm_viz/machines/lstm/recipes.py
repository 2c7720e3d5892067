"""How plain LSTMs are trained."""

from ntm_viz.machines.parts.habits import FORGET_AT_ONCE

_USUAL = {"controller_size": 256, "batch_size": 32, "learning_rate": 3e-3}

DEFAULT = {"-baseline": _USUAL | {"sequences": 100_000, "curriculum_share": 0.2}}
SHIPPED = {
    "copy-baseline": _USUAL
    | {"sequences": 4_000_000, "curriculum_share": 0.2, "longest_share": 0.3, "decay_share": 0.6},
    "repeat-copy-baseline": _USUAL | {"sequences": 1_200_000},
    "associative-recall-baseline": _USUAL | {"sequences": 2_000_000},
    "ngrams-baseline": _USUAL | {"sequences": 500_000, "controller_size": 160},
    "priority-sort-baseline": _USUAL | {"sequences": 4_000_000},
    "addition-baseline": _USUAL | {"sequences": 400_000, "promote_below": 0.03},
    "path-baseline": _USUAL | {"sequences": 900_000, "curriculum_share": 0.3},
    "multiplication-baseline": _USUAL | {"sequences": 500_000, "curriculum_share": 0.5},
    "route-baseline": _USUAL
    | {"sequences": 800_000, "batch_size": 64, "curriculum_share": 0.3, "hints": True},
    "stories-baseline": _USUAL
    | {"sequences": 1_000_000, "batch_size": 64, "controller_size": 128, "curriculum_share": 0.2},
}
PAPER_FAST_TASKS = ("associative-recall", "ngrams")

_START = {
    "symbol_scale": 3,
    "batch_size": 32,
    "learning_rate": 0.02,
    "decay_share": 0.25,
    "promote_below": 0.12,
    "longest_share": 0.3,
}
STARTS = {
    "counting": _START | {"controller_size": 32},
    "wide": _START | {"controller_size": 128, "learning_rate": 0.005, "weight_decay": 0.03},
    "forgetting": _START | {"controller_size": 32, "forget_bias": FORGET_AT_ONCE},
    # As the NTM's start of this name.
    "finite-state": _START
    | {
        "controller_size": 48,
        "forget_bias": FORGET_AT_ONCE,
        "weight_decay": 0.1,
        "learning_rate": 0.01,
        "first_length": 12,
        "promote_below": 0.01,
        "heat_effort": 4,
    },
}
