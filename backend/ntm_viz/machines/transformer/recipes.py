"""How Transformers are trained."""

from typing import Any

_ANY_TASK: dict[str, Any] = {
    "sequences": 300_000,
    "controller_size": 64,
    "layers": 2,
    "read_heads": 4,
    "batch_size": 32,
    "learning_rate": 2e-3,
    "promote_below": 0.02,
}
_TUNED = _ANY_TASK | {
    "sequences": 60_000,
    "positions": "windowed",
    "feedback": True,
    "learning_rate": 3e-3,
    "promote_below": 0.05,
}
_COUPLED = _TUNED | {
    "positions": "coupled",
    "controller_size": 32,
    "read_heads": 2,
    "batch_size": 16,
    "learning_rate": 5e-3,
}
DEFAULT = {"-transformer": _ANY_TASK, "-transformer-tuned": _TUNED}
SHIPPED = {
    "copy-transformer": _ANY_TASK | {"read_heads": 2},
    "associative-recall-transformer": _ANY_TASK | {"positions": "rotary", "promote_below": 0.05},
    "addition-transformer": _ANY_TASK
    | {
        "sequences": 440_000,
        "layers": 3,
        "promote_below": 0.1,
        "longest_share": 0.15,
        "decay_share": 0.4,
    },
    "copy-transformer-tuned": _COUPLED | {"sequences": 10_000},
    "associative-recall-transformer-tuned": _TUNED
    | {"sequences": 200_000, "longest_share": 0.3, "decay_share": 0.6},
    "addition-transformer-tuned": _COUPLED | {"sequences": 50_000, "decay_share": 0.5},
    "multiplication-transformer-tuned": _TUNED
    | {
        "sequences": 1_300_000,
        "positions": "coupled",
        "layers": 3,
        "learning_rate": 2e-3,
        "decay_share": 0.4,
        "promote_below": 0,
        "curriculum_share": 0.7,
    },
}

_START: dict[str, Any] = {
    "controller_size": 32,
    "layers": 2,
    "read_heads": 2,
    "feedback": True,
    "batch_size": 16,
    "learning_rate": 5e-3,
    "decay_share": 0.25,
    "promote_below": 0.12,
    "longest_share": 0.3,
}
STARTS = {
    "coupled-forwards": _START | {"positions": "coupled", "alignment": "forwards"},
    "coupled-backwards": _START | {"positions": "coupled", "alignment": "backwards"},
    "no-positions": _START | {"positions": "none"},
    "alibi": _START | {"positions": "alibi", "read_heads": 4},
    "windowed": _START
    | {"positions": "windowed", "controller_size": 64, "read_heads": 4, "learning_rate": 3e-3},
}
