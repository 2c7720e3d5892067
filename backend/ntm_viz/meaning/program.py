"""The program in words. Its lines are the model's; only the steps that they run at are a run's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ntm_viz.arrays import Mask
from ntm_viz.machines.parts.actions import Action
from ntm_viz.meaning.actions import SOFTLY_FOCUSED
from ntm_viz.meaning.cache import probe_of
from ntm_viz.meaning.contents import find_contents
from ntm_viz.meaning.following import find_needed, rules_of
from ntm_viz.meaning.lookups import MOST, Facts, Sighting, describe_lookups
from ntm_viz.meaning.probe import Probe
from ntm_viz.meaning.runs import Head, Run
from ntm_viz.meaning.wording import JOIN, PHRASES, Phrase, move, phrase
from ntm_viz.model import Model
from ntm_viz.moved import moved
from ntm_viz.programs import table
from ntm_viz.programs.cache import ByWeights
from ntm_viz.programs.driver import NO_RULE, drive
from ntm_viz.programs.learned import learned_by
from ntm_viz.programs.phases import Phase
from ntm_viz.programs.problems import draw
from ntm_viz.tasks.strings import StringTask
from ntm_viz.tasks.symbols import visible

__getattr__ = moved(
    __name__, **dict.fromkeys(("LINE_WIDTH", "OFTEN", "WALKING"), "meaning.released")
)

EXAMPLES = 4
STORING = {0: "store", 1: "store_previous"}


class Line(NamedTuple):
    """A heading has no head."""

    head: str | None
    phrases: list[Phrase]
    steps: list[int]
    indent: int

    @property
    def text(self) -> str:
        return JOIN.join(each.text for each in self.phrases)

    def to_dict(self) -> dict[str, Any]:
        phrases = [each.to_dict() for each in self.phrases]
        return self._asdict() | {"text": self.text, "phrases": phrases}


def worded_lines(model: Model) -> Iterator[Line]:
    """The model's program, with no steps."""
    program, words = learned_by(model).program, rule_words(model)
    for line in program.lines():
        if not line.is_heading:
            (rule,) = line.rules
            yield Line(program.rules[rule].head, words[rule], [], line.indent)
        elif line.when.symbols:
            yield Line(None, _symbols_heading(model, line.when), [], line.indent)
        elif line.indent:
            yield Line(None, _steps_heading(program, line), [], line.indent)
        else:
            yield Line(None, [_phase_heading(line.phase)], [], 0)


def derive_program(facts: Facts) -> list[Line]:
    """The model's program, with the steps of this run at which each line applies."""
    model = facts.run.model
    applying = np.array(list(rules_of(facts.run, facts.layout).values()))

    def steps_of(line: table.Line) -> list[int]:
        if line.indent:
            return list(np.flatnonzero(np.isin(applying, line.rules).any(0)).tolist())
        return [int(step) for step in facts.layout.phases.get(line.phase, ())]

    lines = zip(learned_by(model).program.lines(), worded_lines(model), strict=True)
    return [worded._replace(steps=steps_of(line)) for line, worded in lines]


def overridden_lines(facts: Facts, overridden: dict[str, Mask]) -> list[Line]:
    """Extra lines for what heads do under overrides, where that is not their rule."""
    program, lines = learned_by(facts.run.model).program, []
    applying = rules_of(facts.run, facts.layout)
    for head in facts.run.heads:
        rules, actions = applying[head.name], facts.actions[head.name]
        steps = [
            step
            for step in np.flatnonzero(overridden[head.name] & (rules != NO_RULE)).tolist()
            if actions[step] != program.rules[rules[step]].action
        ]
        for action, _ in Counter(actions[step] for step in steps).most_common(1):
            own = [step for step in steps if actions[step] == action]
            transfers = action.name != "rest" and program.rules[rules[own[0]]].transfers
            words = _phrases(action, transfers, head.writes, [Sighting(facts, head, own)])
            lines.append(Line(head.name, words, own, 1))
    steps = sorted({step for line in lines for step in line.steps})
    return [Line(None, [phrase("overridden")], steps, 0), *lines] if lines else []


def _phase_heading(phase: Phase) -> Phrase:
    if phase.mark is None:
        return phrase(phase.kind)
    return _of_mark(phase.kind, phase.mark)


def _of_mark(code: str, mark: str) -> Phrase:
    return phrase(own) if (own := f"{code}_{mark}") in PHRASES else phrase(code, mark=mark)


def _steps_heading(program: table.Program, line: table.Line) -> list[Phrase]:
    """Steps are counted from 1 here, as in a sentence."""
    first, last, is_met, _ = line.when
    # A phase that a mark opens has that mark as its first step.
    start = "mark" if line.phase.kind == "within" else "first"
    if last is None:
        span = {0: [], 1: [phrase(f"after_{start}")]}.get(
            first, [phrase("from_step", number=first + 1)]
        )
    elif first == last:
        span = [phrase("at_step", number=first + 1) if first else phrase(f"at_{start}")]
    else:
        span = [phrase("at_steps", first=first + 1, last=last + 1)]
    if is_met is None or program.condition is None:
        return span
    follows_if = any(
        rule.phase == line.phase and rule.when == line.when._replace(condition=True)
        for rule in program.rules
    )
    if not is_met and follows_if:
        return [phrase("otherwise")]
    since = [phrase("since_step", number=first + 1)] if first else []
    return [*since, _of_mark("if_read" if is_met else "unless_read", program.condition.mark)]


def _symbols_heading(model: Model, when: table.When) -> list[Phrase]:
    """It names the symbols that the rule is for or, if they are fewer, the others."""
    assert isinstance(model.task, StringTask)
    alphabet, (first, last) = model.task.alphabet.symbols, when[:2]
    chosen = [alphabet[number] for number in when.symbols or ()]
    others = [symbol for symbol in alphabet if symbol not in chosen]
    code, named = ("unless_given", others) if len(others) < len(chosen) else ("if_given", chosen)
    test = phrase(code, symbols=" / ".join(f"“{visible(symbol)}”" for symbol in named))
    if last is None:
        spans = {0: [], 1: [phrase("after_the_first")]}
        return [*spans.get(first, [phrase("since_step", number=first + 1)]), test]
    if first < last:
        return [phrase("in_steps", first=first + 1, last=last + 1), test]
    return [phrase("in_step", number=first + 1) if first else phrase("the_first_time"), test]


def _rule_words(model: Model, effort: int) -> list[list[Phrase]]:
    """What a rule looks up and what it writes are told from runs that the program drives."""
    program, task = learned_by(model).program, model.task
    length = task.nearest_length(model.training_lengths[len(model.training_lengths) // 2])
    problems = draw(model, np.random.default_rng(0), length, EXAMPLES * min(effort, 5), {})
    sightings: list[list[Sighting]] = [[] for _ in program.rules]
    for problem in problems if program.rules else ():
        run, layout = (
            Run(model, drive(model, program, problem.layout, problem.spec).spec),
            problem.layout,
        )
        applying, probe = rules_of(run, layout), probe_of(model)
        if isinstance(probe, Probe) and probe.use:
            # A lookup can be named after any stored input, also one that gets no label.
            probe = replace(
                probe,
                use=replace(probe.use, phases=tuple(layout.phases), has_first=True, has_last=True),
            )
        by_number = [rule.action for rule in program.rules] + [Action("rest")]
        actions = {head: [by_number[rule] for rule in own] for head, own in applying.items()}
        contents = find_contents(run, layout, probe)
        facts = Facts(run, layout, probe, contents, find_needed(run, layout), actions)
        for number, rule in enumerate(program.rules):
            head = next(each for each in run.heads if each.name == rule.head)
            steps = np.flatnonzero(applying[rule.head] == number).tolist()
            sightings[number].append(Sighting(facts, head, steps))
    return [
        _phrases(rule.action, rule.transfers, rule.head.startswith("write"), own)
        for rule, own in zip(program.rules, sightings, strict=True)
    ]


rule_words: ByWeights[list[list[Phrase]]] = ByWeights("words", list[list[Phrase]], _rule_words)


def _phrases(
    action: Action, transfers: bool, writes: bool, seen: Sequence[Sighting]
) -> list[Phrase]:
    going = list(_going(action, seen))
    if not transfers:
        return going
    return [*going, _writing(seen) if writes else phrase("read")]


def _going(action: Action, seen: Sequence[Sighting]) -> Iterator[Phrase]:
    if action.name == "follow":
        yield phrase("follow_forward" if action.by > 0 else "follow_backward")
        return
    peaks = [peak for _, head, steps in seen for peak in head.peak[steps]]
    if action.name == "look_up_softly" and peaks and np.median(peaks) < SOFTLY_FOCUSED:
        action = action._replace(name="diffuse")
    if action.name in ("look_up", "look_up_softly", "narrow"):
        yield describe_lookups(seen)
    if action.name not in ("look_up", "move"):
        yield phrase(action.name)
    if action.by:
        yield move(action.by)


def _writing(seen: Sequence[Sighting]) -> Phrase:
    deeds = Counter(_deed(facts, head, step) for facts, head, steps in seen for step in steps)
    usual = [deed for deed, count in deeds.items() if count >= MOST * deeds.total()]
    return phrase(usual[0] if usual else "write")


def _deed(facts: Facts, head: Head, step: int) -> str:
    old, new = (facts.contents.at(head.place[step], each) for each in (step - 1, step))
    if isinstance(facts.probe, Probe) and new and new.written_at == step:
        return STORING[facts.probe.writer.lag]
    return (
        "erase" if old and old.bits and not new else "update" if new and new.contexts else "write"
    )
