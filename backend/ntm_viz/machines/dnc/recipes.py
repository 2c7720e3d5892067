"""How DNCs are trained."""

from typing import Any

from ntm_viz.machines.parts.habits import HeadStart

_ANY_TASK: dict[str, Any] = {
    "sequences": 60_000,
    "controller_size": 64,
    "beta_scale": 5,
    "batch_size": 16,
    "learning_rate": 8e-3,
    "write_starts": [HeadStart(gate=3)],
    "read_starts": [HeadStart(gate=-3)],
    "locations": [32],
    "promote_below": 0.02,
}
DEFAULT = {"-dnc": _ANY_TASK}
SHIPPED = {
    "copy-dnc": _ANY_TASK | {"controller_to_output": False, "head_noise": 0.3},
    "associative-recall-dnc": _ANY_TASK
    | {"sequences": 64_000, "batch_size": 32, "controller_to_output": False},
    "path-dnc": _ANY_TASK
    | {
        "sequences": 300_000,
        "memory_width": 32,
        "memory_locations": 64,
        "locations": [16],
        "batch_size": 64,
        "learning_rate": 6e-3,
    },
    "route-dnc": _ANY_TASK
    | {
        "sequences": 480_000,
        # A controller with no state of its own can keep its search nowhere but in memory.
        "controller": "feedforward",
        "controller_size": 320,
        "memory_width": 40,
        "read_heads": 2,
        "memory_locations": 32,
        "locations": [24],
        "full_size_share": 0.25,
        "write_starts": [HeadStart(gate=10)],
        "input_scale": (3,) * 35,
        "batch_size": 64,
        "learning_rate": 3e-3,
        "decay_share": 0.6,
        "promote_below": 0.08,
        "hints": True,
    },
}
