"""What the controller makes each head do in each situation, seen over many problems."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ntm_viz import engines
from ntm_viz.arrays import Mask
from ntm_viz.machines import machine_of
from ntm_viz.machines.parts.actions import FITTED, REST, Action, Overrides
from ntm_viz.machines.parts.tracer import Arrays
from ntm_viz.model import Model
from ntm_viz.programs.driver import array_name
from ntm_viz.programs.phases import Phase
from ntm_viz.programs.problems import Problem
from ntm_viz.programs.ridge import Ridge
from ntm_viz.programs.table import ALWAYS, Condition, Rule, When

FOCUSED = 0.5
"""A head with more than this weight on one location is on that location."""
SHORT_PHASE = 4
"""In a phase that never lasts longer than this, each step is a situation of its own."""
SOFT = ("drift", "look_up_softly", "narrow")
"""The actions that may leave a head spread over several locations."""
BLUR = 0.4
"""Such an action fits better than a sharp one if the head's peak lacks more than this."""
FITTING = 0.25
CLEAR = 0.2
LEAST_MARK_READS = 5
LEAST_SIGHTINGS = 3
"""A symbol that is seen less often is taken to do what the others do."""
LEAST_DIFFERENCE = 0.5
"""A condition is worth having if it changes one of the heads' mean choices by this much."""


class Situation(NamedTuple):
    """One head at some of a phase's steps."""

    rules: list[Rule]
    """One for each action, the nearest to what the controller does first."""
    is_clear: bool
    """Whether the controller does the first at nearly all of those steps."""


class Observations:
    """The free runs of some problems, joined end to end."""

    def __init__(self, model: Model, problems: Sequence[Problem]) -> None:
        config = model.card.config
        self.machine, self.config = machine_of(config), config
        self.heads = self.machine.head_names(config)
        wanted = {
            array_name(head, field.short_name): field
            for head in self.heads
            for field in self.machine.fields
            if field.group.startswith(head.partition(":")[0]) and field.has_steps
            if field.short_name in ("weighting", "vector", "add") or field.axes[-1] != "locations"
        }
        self.problems = tuple(problems)
        self.runs = [
            engines.trace(model.network, replace(each.spec, wanted=wanted)).arrays
            for each in problems
        ]
        self.arrays = {name: np.concatenate([run[name] for run in self.runs]) for name in wanted}
        self.ages = np.concatenate([each.layout.ages for each in problems])
        self.given = np.concatenate([each.layout.given for each in problems])
        self.symbol_count = (
            problems[0].layout.width if problems[0].layout.symbols is not None else 0
        )
        self.phases: dict[Phase, Mask] = defaultdict(lambda: np.zeros(len(self.ages), np.bool_))
        offset = 0
        for problem in problems:
            for phase, steps in problem.layout.phases.items():
                self.phases[phase][offset + steps] = True
            offset += len(problem.spec.inputs)

    def situations(
        self, condition: Condition | None, heeds_symbols: bool = True
    ) -> Iterator[Situation]:
        is_met = self._is_met(condition) if condition else np.zeros(len(self.ages), np.bool_)
        for phase, within in self.phases.items():
            oldest = int(self.ages[within].max())
            apart = oldest if oldest < SHORT_PHASE else 2
            spans = [When(age, age) for age in range(apart)] + [When(apart)]
            if (within & is_met).any() and phase.kind == "output":
                spans[-1:] = [When(apart, None, True), When(apart, None, False)]
            heeding = self.heads if heeds_symbols else ()
            groups = {head: self._symbol_groups(phase, head, within) for head in heeding}
            for span, head in product(spans, self.heads):
                for when in (span._replace(symbols=group) for group in groups.get(head, [None])):
                    if (steps := within & when.covers(self.ages, is_met, self.given)).any():
                        yield self._situation(phase, head, when, steps)

    def _symbol_groups(self, phase: Phase, head: str, within: Mask) -> list[tuple[int, ...] | None]:
        """The input symbols, grouped by what they make the head do. One group is given as None."""
        if not self.symbol_count or phase.kind != "input":
            return [None]
        groups: dict[Action, list[int]] = defaultdict(list)
        usual = self._situation(phase, head, ALWAYS, within).rules[0].action
        for symbol in range(self.symbol_count):
            steps, action = within & (self.given == symbol) & (self.ages > 0), usual
            if steps.sum() >= LEAST_SIGHTINGS:
                action = self._situation(phase, head, ALWAYS, steps).rules[0].action
            groups[action].append(symbol)
        return [tuple(group) for group in groups.values()] if len(groups) > 1 else [None]

    def _situation(self, phase: Phase, head: str, when: When, steps: Mask) -> Situation:
        distances = {}
        for action, overrides in self._actions(head).items():
            fitted = tuple(
                (name, round(float(np.median(self.arrays[array_name(head, name)][steps])), 2))
                for name, value in overrides.items()
                if value is FITTED
            )
            rule = Rule(phase, head, when, action, transfers=True, fitted=fitted)
            distances[rule] = self._distance(head, {**overrides, **dict(fitted)}, steps)
            # A blurred head fits a soft action, and a plain action is preferred if it fits too.
            peak = float(self.arrays[array_name(head, "weighting")][steps].max(1).mean())
            distances[rule] += BLUR + FITTING * bool(fitted) if action.name in SOFT else 1 - peak
        rules = sorted(distances, key=distances.__getitem__)
        return Situation(rules, distances[rules[0]] < CLEAR)

    def _actions(self, head: str) -> dict[Action, Overrides]:
        known = self.machine.head_actions(self.config, head.partition(":")[0])
        return {action: overrides for action, overrides in known.items() if action != REST}

    def _distance(self, head: str, overrides: Overrides, steps: Mask) -> float:
        """How far the controller's choices between 0 and 1 are from these, on average."""
        total = 0.0
        for name, value in overrides.items():
            field = self.machine.table[f"{head.partition(':')[0]}_heads.{name}"]
            if field.high == 1 and value is not FITTED:
                seen = self.arrays[array_name(head, name)][steps].reshape(int(steps.sum()), -1)
                total += float(np.abs(seen - np.array(value)).max(1).mean())
        return total

    def _is_met(self, condition: Condition) -> Mask:
        name = array_name(condition.head, "vector")
        return np.concatenate([[False, *condition.is_met(run[name])[:-1]] for run in self.runs])

    def best_condition(self) -> Condition | None:
        """The mark whose reading most changes what a head does next while it answers, if any."""
        marks = dict.fromkeys(mark for each in self.problems for mark in each.layout.marks if mark)
        readers = [head for head in self.heads if head.startswith("read")]
        found = [self._condition(head, mark) for head in readers for mark in marks]
        differences = {each: self._difference(each) for each in found if each}
        best = max(differences, key=differences.__getitem__, default=None)
        return best if best and differences[best] > LEAST_DIFFERENCE else None

    def _condition(self, head: str, mark: str) -> Condition | None:
        """Fitted to tell the reads of that mark's location from the head's other reads."""
        vectors, is_mark = [], []
        for problem, run in zip(self.problems, self.runs, strict=True):
            answering, weighting = problem.layout.scored, run[array_name(head, "weighting")]
            at_mark = weighting[:, self._places_of(mark, problem, run)].sum(1) > FOCUSED
            vectors.append(run[array_name(head, "vector")][answering])
            is_mark.append(at_mark[answering])
        labels = np.concatenate(is_mark)
        if not LEAST_MARK_READS <= labels.sum() < len(labels) / 2:
            return None
        fit = Ridge.fit(np.concatenate(vectors), 2 * labels[:, None].astype(np.float32) - 1)
        weights = tuple(fit.weights[:, 0].astype(float).round(5).tolist())
        return Condition(head, mark, weights, round(float(fit.offset[0]), 5))

    def _places_of(self, mark: str, problem: Problem, run: Arrays) -> list[int]:
        weights = run[array_name(self.heads[0], "weighting")][
            np.array(problem.layout.marks) == mark
        ]
        return list(set(weights.argmax(1)[weights.max(1, initial=0) > FOCUSED].tolist()))

    def _difference(self, condition: Condition) -> float:
        answering = np.concatenate([each.layout.scored for each in self.problems]) & (self.ages > 0)
        is_met = self._is_met(condition)
        met, unmet = answering & is_met, answering & ~is_met
        if not (met.any() and unmet.any()):
            return 0
        head = condition.head
        return max(
            abs(self._distance(head, overrides, met) - self._distance(head, overrides, unmet))
            for overrides in self._actions(head).values()
        )
