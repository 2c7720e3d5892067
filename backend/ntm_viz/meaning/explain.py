"""The whole explanation of a run."""

from dataclasses import replace
from typing import Any

import numpy as np

from ntm_viz.errors import Refusal
from ntm_viz.machines.parts.tracer import TraceSpec
from ntm_viz.meaning.actions import spans
from ntm_viz.meaning.cache import probe_of, probes
from ntm_viz.meaning.check import check_program
from ntm_viz.meaning.contents import Held, find_contents
from ntm_viz.meaning.following import actions_of, find_departures, find_needed
from ntm_viz.meaning.lookups import Facts
from ntm_viz.meaning.probe import Probe
from ntm_viz.meaning.program import derive_program, overridden_lines, rule_words
from ntm_viz.meaning.requests import carry_out, plan_explanation
from ntm_viz.meaning.runs import Mask, Run
from ntm_viz.meaning.source import _search
from ntm_viz.meaning.use import find_used
from ntm_viz.model import Model
from ntm_viz.programs.cache import is_shipped
from ntm_viz.programs.driver import drive
from ntm_viz.programs.learned import has_heads, learned_by
from ntm_viz.tasks.strings import StringTask
from ntm_viz.tracing.requests import RunRequest
from ntm_viz.tracing.run import Plan, asked_spec


def explain(plan: Plan, step: int | None = None) -> dict[str, Any]:
    """The reply of `/explain`. A machine without a write head gets only the sources."""
    run, layout = carry_out(plan)
    step = run.steps - 1 if step is None else step
    sources, unconfirmed = _search(run, layout, plan.multiplications, step)
    explanation: dict[str, Any] = {
        "holds": {},
        "source": sources[step],
        "sources": sources,
        "unconfirmed": unconfirmed,
        "contents": [],
        "probe": None,
        "program": [],
        "actions": {},
        "departures": {},
        "check": None,
    }
    if not run.heads:
        return explanation
    probe = probe_of(plan.model)
    contents = find_contents(run, layout, probe)
    needed = find_needed(run, layout)
    actions = actions_of(run, needed)
    # A driven head does nothing but what its lines say.
    used = find_needed(run, layout, plan.struck_rules) if plan.is_driven else find_used(run, needed)
    facts = Facts(run, layout, probe, contents, needed, actions)
    asked = asked_spec(plan)
    program = derive_program(facts) + overridden_lines(facts, _overridden(run, asked))
    departures = {}
    if asked.forced or asked.edits or plan.struck_rules:
        untouched = replace(asked, forced={}, edits=[])
        if plan.is_driven:
            untouched = drive(plan.model, learned_by(plan.model).program, layout, untouched).spec
        departures = find_departures(run, layout, actions, Run(plan.model, untouched))
    free = Run(plan.model, asked) if plan.is_driven else run
    alphabet = _alphabet_of(plan.model)

    def symbol_of(held: Held) -> str | None:
        return alphabet[held.bits.index("1")] if alphabet and held.bits else None

    return explanation | {
        "holds": {
            str(held.location): label
            for held in contents.after(step)
            if (label := symbol_of(held) or held.bits or " ".join(held.contexts or ()))
        },
        "contents": [vars(held) | {"symbol": symbol_of(held)} for held in contents.entries],
        "probe": describe_probe(plan.model),
        "program": [line.to_dict() for line in program],
        "actions": {name: spans(own, used[name]) for name, own in actions.items()},
        "departures": departures,
        "check": check_program(free, layout, plan.episodes.targets[0] if plan.episodes else None),
    }


def describe_probe(model: Model) -> dict[str, Any]:
    """The reply's `probe`."""
    probe, alphabet = probe_of(model), _alphabet_of(model)
    use = probe.use if isinstance(probe, Probe) else None
    return {
        "accuracy": round(probe.accuracy, 4) if probe else 0.0,
        "usable": bool(probe and probe.usable),
        "editable": bool(probe and probe.usable and use and use.is_reliable),
        "edits": use.edits if use else 0,
        "edits_as_expected": use.share if use else None,
        "symbols": [alphabet[each] for each in probe.symbols]
        if isinstance(probe, Probe) and probe.usable
        else [],
    }


def _alphabet_of(model: Model) -> str:
    return model.task.alphabet.symbols if isinstance(model.task, StringTask) else ""


def _overridden(run: Run, asked: TraceSpec) -> dict[str, Mask]:
    """For each head, the steps at which the request overrides any of its values."""
    steps = {head.name: np.zeros(run.steps, np.bool_) for head in run.heads}
    for head in run.heads:
        for name, forced in asked.forced.items():
            if name.startswith(head.array_name("")):
                steps[head.name] |= forced.choice >= 0
    return steps


def explanation_for_player(model: Model, request: RunRequest) -> dict[str, Any] | None:
    """A run that is too long to explain still plays."""
    try:
        return explain(plan_explanation(model, request))
    except Refusal:
        return None


def save_meaning(model: Model) -> None:
    """Write a shipped model's program, labels and words beside its weights, so they ship."""
    if has_heads(model) and is_shipped(model) and model.folder:
        for kept in (learned_by, probes, rule_words):
            kept.save(model, model.folder)
