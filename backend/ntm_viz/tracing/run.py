"""Run a sequence: first a plan, which checks everything and is cheap, then the work."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ntm_viz import engines
from ntm_viz.arrays import Float32Array
from ntm_viz.engines import Engine
from ntm_viz.errors import Refusal
from ntm_viz.limits import MAX_REPLY_NUMBERS
from ntm_viz.machines import machine_of
from ntm_viz.machines.parts.tracer import TraceSpec, arrays_of
from ntm_viz.model import Model
from ntm_viz.moved import moved
from ntm_viz.programs.driver import drive
from ntm_viz.programs.learned import has_heads, learned_by
from ntm_viz.programs.phases import Layout, layout_of
from ntm_viz.tasks.base import Episodes
from ntm_viz.tasks.catalogue import symbols_of
from ntm_viz.tracing import interventions
from ntm_viz.tracing.arrays import check_order, check_step, matrix
from ntm_viz.tracing.fields import arrays_named, count_numbers, select, without_locations
from ntm_viz.tracing.requests import ModelRequest, RunRequest, SequenceRequest
from ntm_viz.tracing.trace import HeadTrace, Trace

__getattr__ = moved(__name__, errand_of=":spec_of")

# Checking one number of an intervention takes about as long as this many multiplications.
COST_OF_A_GIVEN_NUMBER = 1000
# Finding the steps at which a program's condition is met takes some more runs.
RUNS_WHEN_DRIVEN = 4


@dataclass(frozen=True)
class Plan:
    """A run that is known to be within every limit."""

    model: Model
    request: ModelRequest
    inputs: Float32Array
    locations: int
    fields: tuple[str, ...]
    window: range
    problem: dict[str, Any] | None = None
    episodes: Episodes | None = None
    first_step: int = 0
    """The number of the first input's step, which is not 0 when going on from a state."""

    @cached_property
    def start(self) -> dict[str, Float32Array]:
        """The model's state before step 0."""
        return initial_state(self.model, self.locations)

    @cached_property
    def layout(self) -> Layout:
        """What each step is for."""
        scored = self.episodes.scored if self.episodes else None
        return layout_of(self.model.task, self.inputs, scored)

    @property
    def is_driven(self) -> bool:
        """Whether the model's program moves the heads."""
        return isinstance(self.request, SequenceRequest) and self.request.drive == "program"

    @property
    def skip_lines(self) -> list[int]:
        return self.request.skip_lines if isinstance(self.request, SequenceRequest) else []

    @cached_property
    def struck_rules(self) -> set[int]:
        """The rules on those lines."""
        if not self.skip_lines:
            return set()
        lines = list(learned_by(self.model).program.lines())
        for at, number in enumerate(self.skip_lines):
            if number >= len(lines):
                raise Refusal("no_such_line", f"skip_lines.{at}", found=number, lines=len(lines))
        return {rule for number in self.skip_lines for rule in lines[number].rules}

    @property
    def numbers(self) -> int:
        """How many numbers the reply will hold."""
        config, sources = self.model.card.config, self.first_step + len(self.inputs)
        return count_numbers(self.fields, config, len(self.window), self.locations, sources)

    @property
    def multiplications(self) -> int:
        """Roughly how many multiplications the run will take."""
        machine, steps = machine_of(self.model.card.config), len(self.inputs)
        interventions = len(self.request.overrides) + len(self.request.memory_edits)
        checking = COST_OF_A_GIVEN_NUMBER * interventions * self.locations
        one_run = steps * machine.step_cost(self.model.network, self.locations, steps)
        return one_run * (RUNS_WHEN_DRIVEN if self.is_driven else 1) + checking


def run(model: Model, request: RunRequest, engine: Engine = "fused") -> Trace:
    """Plan and execute in one go."""
    return execute(plan_run(model, request), engine)[0]


def plan_run(model: Model, request: RunRequest, *, scoring: bool = False) -> Plan:
    """Check a request against its model and the limits, which may be higher for `scoring`."""
    locations = choose_locations(model, request)
    if request.drive == "program" and not has_heads(model):
        raise Refusal("no_program", "drive")
    if request.skip_lines and request.drive != "program":
        raise Refusal("skip_needs_drive", "skip_lines")
    problem = episodes = None
    if request.inputs is None:
        problem = model.task.resolve(request.problem or {})
        episodes = model.task.encode(problem)
        inputs = episodes.inputs[0]
    elif request.problem is None:
        inputs = matrix(request.inputs, len(request.inputs), model.task.input_size, "inputs")
    else:
        raise Refusal("either_or", "inputs", first="problem", second="inputs")
    if locations and not request.memory_locations:
        locations = model.locations_for(len(inputs))
    first, last = request.steps or (0, len(inputs) - 1)
    check_order(first, last, "steps")
    check_step(last, len(inputs), "steps")
    interventions.check_within(request, len(inputs))
    window = range(first, last + 1)
    fields = select(request.fields, model.card.config.kind)
    plan = Plan(model, request, inputs, locations, fields, window, problem, episodes)
    check_fits(plan, plan.start, scoring)
    if model.task.has_symbols and request.fields is None and plan.numbers > MAX_REPLY_NUMBERS:
        # Its memory grew with the input, which must not cost the caller the answer.
        plan = replace(plan, fields=without_locations(fields))
    if plan.numbers > MAX_REPLY_NUMBERS:
        raise Refusal("reply_too_large", "fields", found=plan.numbers, limit=MAX_REPLY_NUMBERS)
    return plan


def check_fits(plan: Plan, start: dict[str, Float32Array], scoring: bool = False) -> None:
    """Refuse a run with more steps or inputs than this machine can take."""
    machine, field = machine_of(plan.model.card.config), "problem" if plan.problem else "inputs"
    # Only a state that grows limits how long stepping can go on.
    steps = len(plan.inputs) + (plan.first_step if machine.growing_state else 0)
    if steps > (limit := (scoring and machine.max_scored_steps) or machine.max_steps):
        raise Refusal("too_many_steps", field, steps=steps, limit=limit)
    if (needed := machine.locations_needed(plan.inputs, start)) > plan.locations:
        code = "too_few_locations" if needed <= machine.max_locations else "too_many_inputs"
        raise Refusal(code, field, needed=needed, found=plan.locations, limit=machine.max_locations)


def choose_locations(model: Model, request: ModelRequest) -> int:
    """N for this run; 0 for a machine with no memory, which ignores `memory_locations`."""
    config = model.card.config
    if not machine_of(config).has_memory:
        if request.overrides or request.memory_edits:
            raise Refusal("no_memory", "overrides" if request.overrides else "memory_edits")
        return 0
    locations = request.memory_locations or config.memory_locations
    if locations > (most := machine_of(config).max_locations):
        raise Refusal("too_high", "memory_locations", limit=str(most))
    if config.learned_memory and locations != config.memory_locations:
        raise Refusal("memory_is_learned", "memory_locations", locations=config.memory_locations)
    return locations


def initial_state(model: Model, locations: int) -> dict[str, Float32Array]:
    """The state before step 0."""
    return arrays_of(model.network.initial_state(1, locations))


def execute(
    plan: Plan, engine: Engine = "fused", start: dict[str, Float32Array] | None = None
) -> tuple[Trace, dict[str, Float32Array]]:
    """The trace, and the state after the last step."""
    spec = spec_of(plan, start)
    logits, arrays, state = engines.trace(plan.model.network, spec, engine)
    if not all(np.isfinite(array).all() for array in (logits, *state.values())):
        raise Refusal("overflow", "inputs")
    trace = _empty_trace(plan, spec)
    for name, array in arrays.items():
        trace.keep(name, array)
    _add_outputs(trace, plan, logits)
    return trace, state


def spec_of(plan: Plan, start: dict[str, Float32Array] | None = None) -> TraceSpec:
    """Convert the plan to what an engine takes. This also checks the interventions' shapes."""
    spec = asked_spec(plan, start)
    if not plan.is_driven:
        return spec
    program = learned_by(plan.model).program.without(plan.struck_rules)
    return drive(plan.model, program, plan.layout, spec).spec


def asked_spec(plan: Plan, start: dict[str, Float32Array] | None = None) -> TraceSpec:
    """The same, with only the request's own interventions and none of a program's."""
    config, request, locations = plan.model.card.config, plan.request, plan.locations
    steps = range(plan.first_step, plan.first_step + len(plan.inputs))
    return TraceSpec(
        inputs=plan.inputs,
        start=start or plan.start,
        window=plan.window,
        wanted=dict(arrays_named(plan.fields, config)),
        forced=interventions.forced_arrays(request, config, locations, steps),
        edits=interventions.edits_within(request, config.memory_width, locations, steps),
    )


def _empty_trace(plan: Plan, spec: TraceSpec) -> Trace:
    config, symbols = plan.model.card.config, symbols_of(plan.model.task, plan.problem)
    trace = Trace(
        model=plan.model.id,
        kind=config.kind,
        task=plan.model.card.task,
        problem=plan.problem,
        steps=(plan.window[0], plan.window[-1]),
        total_steps=len(plan.inputs),
        fields=plan.fields,
        memory_locations=plan.locations or None,
        overrides=[each.model_dump(exclude_none=True) for each in plan.request.overrides],
        drive="program" if plan.is_driven else "controller",
        skip_lines=sorted(set(plan.skip_lines)),
        symbols=symbols.model_dump() if symbols else None,
        memory_edits=[
            {"step": plan.first_step + step, "location": location, "values": values.tolist()}
            for step, location, values in spec.edits
        ],
    )
    for group, count in machine_of(config).head_counts(config).items():
        if group in trace.recorded:
            setattr(trace, group, [HeadTrace() for _ in range(count)])
    return trace


def _add_outputs(trace: Trace, plan: Plan, logits: Float32Array) -> None:
    task, window = plan.model.task, slice(plan.window.start, plan.window.stop)
    outputs = task.chances(logits)
    _keep(trace, inputs=plan.inputs[window], outputs=outputs[window])
    if (episodes := plan.episodes) is None:
        return
    _keep(trace, scored=episodes.scored[window])
    # Bytes are read back as text only if they were given as text.
    asked = plan.request.problem if isinstance(plan.request, SequenceRequest) else None
    problem = (asked or {}) | (plan.problem or {})
    trace.answer = task.read_answer(problem, outputs[episodes.scored])
    if not task.has_targets:
        return
    episodes = episodes.nearest_to(logits[None])
    _keep(trace, targets=episodes.targets[0, window])
    trace.expected = task.expected_answer(problem, episodes.targets[0, episodes.scored])
    trace.accuracy = episodes.accuracy(logits[None])
    trace.bit_errors = None if task.has_symbols else int(episodes.wrong(logits[None])[0])
    trace.cost_bits = float(episodes.cost_bits(logits[None])[0])
    if (best := task.optimal_logits(episodes)) is not None:
        _keep(trace, optimal=task.chances(best[0, window]))
        trace.optimal_cost_bits = float(episodes.cost_bits(best)[0])


def _keep(trace: Trace, **arrays: object) -> None:
    for name in arrays.keys() & trace.recorded:
        setattr(trace, name, arrays[name])
