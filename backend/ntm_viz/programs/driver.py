"""Executes a program. Each rule is a set of overrides, so the result is an ordinary run."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ntm_viz import engines
from ntm_viz.arrays import Float32Array, Int64Array, Mask
from ntm_viz.machines import machine_of
from ntm_viz.machines.parts.actions import REST, Action
from ntm_viz.machines.parts.settings import ModelConfig
from ntm_viz.machines.parts.tracer import Forced, TraceSpec
from ntm_viz.model import Model
from ntm_viz.programs.phases import Layout
from ntm_viz.programs.table import Fitted, Program

NO_RULE = -1
FREE = Action("rest", 1)
"""Used only while a program is being found: the controller still moves the head."""
STEPS_AT_ONCE = 64
# What a head that moves without writing or reading is given.
SILENT = {"write": ("erase", "add"), "read": ("vector",)}


class Driven(NamedTuple):
    """A run in which a program moves the heads."""

    spec: TraceSpec
    """With the program's overrides, so that any engine repeats the run."""
    logits: Float32Array
    is_met: Mask
    """Whether the program's condition is met, at each step."""


def drive(
    model: Model, program: Program, layout: Layout, spec: TraceSpec, guess: Mask | None = None
) -> Driven:
    """Run with the program moving the heads. The spec's own overrides still win.

    A condition depends on what was just read, but running one step a call is slow. So a stretch
    is run on a guess of where the condition is met, and again with what it then read, until the
    two agree. Each round settles at least one more step. A good `guess` only saves time.
    """
    steps, condition = len(spec.inputs), program.condition
    bare = replace(spec, wanted={})
    if condition is None:
        never = np.zeros(steps, np.bool_)
        forced = _forced(model, program, layout, spec, never)
        logits = engines.trace(model.network, replace(bare, forced=forced)).logits
        return Driven(replace(spec, forced=forced), logits, never)
    is_met = np.append(np.zeros(steps, np.bool_) if guess is None else guess, False)
    if_not, if_met = (
        _forced(model, program, layout, spec, np.full(steps, each)) for each in (False, True)
    )

    def chosen() -> dict[str, Forced]:
        return {
            name: each._replace(choice=np.where(is_met[:-1], if_met[name].choice, each.choice))
            for name, each in if_not.items()
        }

    name = array_name(condition.head, "vector")
    wanted = {name: machine_of(model.card.config).table["read_heads.vector"]}
    state, pieces = spec.start, []
    for first in range(0, steps, STEPS_AT_ONCE):
        stretch = range(first, min(first + STEPS_AT_ONCE, steps))
        after, is_settled = slice(stretch.start + 1, stretch.stop + 1), False
        while not is_settled:
            part = replace(bare, forced=chosen(), start=state, wanted=wanted).part(stretch)
            traced = engines.trace(model.network, part)
            found = condition.is_met(traced.arrays[name])
            is_settled = bool((found == is_met[after])[:-1].all())
            is_met[after] = found
        state = traced.final_state
        pieces.append(traced.logits)
    return Driven(replace(spec, forced=chosen()), np.concatenate(pieces), is_met[:-1])


def rules_by_step(program: Program, layout: Layout, head: str, is_met: Mask) -> Int64Array:
    """The number of the rule that a head follows at each step, or `NO_RULE`."""
    chosen = np.full(len(is_met), NO_RULE)
    for number, rule in enumerate(program.rules):
        if rule.head == head and (steps := layout.phases.get(rule.phase)) is not None:
            covered = rule.when.covers(layout.ages[steps], is_met[steps], layout.given[steps])
            chosen[steps[covered]] = number
    return chosen


def array_name(head: str, short_name: str) -> str:
    """Such as `read_heads.0.gate`, for `read:0`."""
    return f"{head.replace(':', '_heads.')}.{short_name}"


def overrides_of(
    config: ModelConfig,
    head: str,
    action: Action = REST,
    transfers: bool = False,
    fitted: Fitted = (),
) -> dict[str, Any]:
    """The values that make a head follow a rule, by their short names. By default, it rests."""
    if action == FREE:
        return {}
    machine, side = machine_of(config), head.partition(":")[0]
    silent = {name: 0.0 for name in SILENT[side] if f"{side}_heads.{name}" in machine.table}
    known = machine.head_actions(config, side).get(action, {})
    return {**known, **dict(fitted), **({} if transfers else silent)}


def _forced(
    model: Model, program: Program, layout: Layout, spec: TraceSpec, is_met: Mask
) -> dict[str, Forced]:
    config, locations = model.card.config, len(spec.start["memory"])
    actions = tuple((rule.action, rule.transfers, rule.fitted) for rule in program.rules)
    forced = dict(spec.forced)
    for head in machine_of(config).head_names(config):
        chosen = rules_by_step(program, layout, head, is_met)
        # The last row, which `NO_RULE` picks, is for the steps that have no rule.
        for name, (values, rows) in _tables(config, locations, head, actions).items():
            forced[name] = _beneath(forced.get(name), Forced(values, rows[chosen]))
    return forced


@lru_cache(maxsize=256)
def _tables(
    config: ModelConfig, locations: int, head: str, actions: tuple[tuple[Action, bool, Fitted], ...]
) -> Mapping[str, tuple[Float32Array, Int64Array]]:
    """For each of a head's arrays, its values, and the row that each action takes or else -1."""
    machine, side = machine_of(config), head.partition(":")[0]
    settings = [
        *(overrides_of(config, head, *each) for each in actions),
        overrides_of(config, head),
    ]
    sizes, tables = config.axis_sizes() | {"steps": 1, "locations": locations}, {}
    for name in {name for each in settings for name in each}:
        size = machine.table[f"{side}_heads.{name}"].numbers(sizes)
        values = [np.broadcast_to(each.get(name, 0.0), size) for each in settings]
        rows = [row if name in each else -1 for row, each in enumerate(settings)]
        tables[array_name(head, name)] = np.array(values, np.float32), np.array(rows)
    return tables


def _beneath(upper: Forced | None, lower: Forced) -> Forced:
    if upper is None:
        return lower
    choice = np.where(upper.choice >= 0, upper.choice + len(lower.values), lower.choice)
    return Forced(np.concatenate([lower.values, upper.values]), choice)
