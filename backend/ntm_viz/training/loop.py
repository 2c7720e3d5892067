"""The training loop."""

import copy
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import torch

from ntm_viz.arrays import Float32Array
from ntm_viz.card import Budget, Card, CurvePoint, aids_of, lengths_of
from ntm_viz.engines import Engine, predict
from ntm_viz.machines import build_network, machine_of
from ntm_viz.machines.parts.learner import Batch, Learner
from ntm_viz.machines.parts.network import Network
from ntm_viz.model import MAX_WEIGHT, Model
from ntm_viz.tasks import find_task
from ntm_viz.tasks.base import Episodes
from ntm_viz.training.autograd_learner import AutogradLearner, optimiser_for
from ntm_viz.training.curriculum import Curriculum
from ntm_viz.training.interchange import SHORT_LENGTHS, InterchangeLearner
from ntm_viz.training.recipe import Recipe

WARM_UP_UPDATES = 30
# Separate random streams, so that no held-out problem is one that was trained on.
TRAINING_STREAM, VALIDATION_STREAM, EVALUATION_STREAM = range(3)
# A run has diverged once it costs this many times a coin's guesses, at this many checks in a row.
HOPELESS_COST, HOPELESS_CHECKS = 2.0, 8
# Drawing fresh noise would take a fifth of an update, so each takes a random window of one pool.
NOISE_POOL = 2**18
# A training ends early once this many problems are all right. The small sets fail quickly.
EXAM_SIZES = (4, 32, 200)
SURE_LOGIT = 2.0
# An extra check comes whenever the share of wrong bits has fallen by this much.
NOTABLE_FALL = 0.025
# A noisy error falls again and again, so the extra checks are capped.
MOST_EXTRA_CHECKS = 40
UPDATES_BETWEEN_EXAMS = 50
PATIENCE_GROWTH = 1.5


@dataclass(frozen=True)
class _Checkpoint:
    """A copy of the weights, with the training that they have had."""

    network: Network[Any]
    sequences: int
    lengths: frozenset[int]


class Trainer:
    """Trains one network, and remembers its best checkpoint. `start` is a model to go on from."""

    def __init__(
        self,
        recipe: Recipe,
        engine: Engine = "fused",
        device: str = "cpu",
        validation_size: int = 128,
        start: Model | None = None,
    ) -> None:
        self.recipe, self.engine, self.device, self.start = recipe, engine, device, start
        self.task = find_task(recipe.task)
        earlier = [start.card.training.sequences] if start else []
        self.rng = np.random.default_rng([recipe.seed, TRAINING_STREAM, *earlier])
        self.network = _first_network(recipe, start).to(device)
        self.parameters = list(self.network.parameters())
        self.curriculum = Curriculum(recipe)
        count = min(validation_size, machine_of(recipe.config).most_held_out or validation_size)
        self.validation = self.held_out(self.curriculum.lengths[-1], count)
        self.seen = 0
        self.cpu_seconds = 0.0
        self.curve: list[CurvePoint] = []
        self.outcome: Literal["finished", "stopped", "diverged"] = "stopped"
        self.lengths_met: frozenset[int] = frozenset()
        """The lengths that the present weights have been trained on, in this run."""
        self._best = self._checkpoint()
        self._best_cost = math.inf
        # Checkpoints are compared on the longest length that any of them has met.
        known = start.training_lengths[-1] if start and start.card.training.sequences else 0
        self._longest_met = max(
            n for n in self.curriculum.lengths if n <= max(known, self.curriculum.lengths[0])
        )
        self._compared_at = self._longest_met
        self._hopeless_checks = self._restarts = self._began_at = 0
        self._noise: Float32Array = np.empty(0, np.float32)

    @cached_property
    def optimiser(self) -> torch.optim.Optimizer:
        """Made on first use: the kernels have their own Adam, and torch's is slow to import."""
        return optimiser_for(self.recipe, self.parameters)

    @cached_property
    def _learner(self) -> Learner:
        recipe, own = self.recipe, None
        if self._is_interchanging:
            seed = int(self.rng.integers(2**62))
            return InterchangeLearner(self.network, self.optimiser, seed, recipe.clipping)
        if self.engine == "fused" and recipe.optimiser == "adam" and recipe.clipping:
            own = machine_of(recipe.config).learner(
                self.network, recipe.weight_decay, recipe.threads
            )
        return own or AutogradLearner(self.network, self.optimiser, self.engine, recipe.clipping)

    def held_out(self, length: int, count: int) -> Episodes:
        """The same problems for every training of a task."""
        rng = np.random.default_rng([0, VALIDATION_STREAM])
        return self.task.draw(rng, length, count, **self.task.sweep_options)

    def run(self, checks: int = 120) -> Iterator[CurvePoint | None]:
        """Train, yielding after every update: a new point of the curve at a check, else None."""
        due, marked_error, is_solved = 0, self.curriculum.recent_error, False
        extra_checks = MOST_EXTRA_CHECKS if self.recipe.promote_below else 0
        while True:
            error = self.curriculum.recent_error
            marked_error = max(marked_error, error)
            is_falling = extra_checks > 0 and error < marked_error - NOTABLE_FALL
            extra_checks -= is_falling and self.seen < due
            if self.seen >= due or is_falling or is_solved:
                if (point := self.check(is_best=is_solved)) is None:
                    self.outcome = "diverged"
                    return
                yield point
                if is_solved or self.seen >= self.recipe.sequences:
                    break
                due, marked_error = self._next_check(checks), error
            self._restart_if_stuck()
            self.update()
            yield None
            is_solved = self._passes_exam()
        self.outcome = "finished"

    def check_latest(self) -> CurvePoint | None:
        """Call it after leaving `run` early, so that the latest weights can be the best ones."""
        is_checked = self.curve and self.curve[-1].sequences == self.seen
        return None if is_checked else self.check()

    def _restart_if_stuck(self) -> None:
        """A seed that has settled on a wrong idea rarely leaves it. The best checkpoint is kept."""
        recipe = self.recipe
        patience = recipe.patience * PATIENCE_GROWTH**self._restarts
        waited = self.curriculum.batches_stuck * recipe.batch_size
        if self.start or not 0 < patience < min(waited, (recipe.sequences - self.seen) / 2):
            return
        fresh = recipe.changed(seed=int(self.rng.integers(2**62)))
        self.network = _first_network(fresh, None).to(self.device)
        self.parameters, self.curriculum = list(self.network.parameters()), Curriculum(recipe)
        self._forget_learner()
        self._restarts, self._began_at = self._restarts + 1, self.seen
        self.lengths_met = frozenset()

    def _forget_learner(self) -> None:
        for cached in ("optimiser", "_learner"):
            vars(self).pop(cached, None)

    @property
    def _is_interchanging(self) -> bool:
        """Interchange training comes just before the final share at full size."""
        end = 1 - self.recipe.full_size_share
        return end - self.recipe.interchange_share < self._progress <= end

    def _next_check(self, checks: int) -> int:
        """Checks come closer together at the start, where most of the learning happens."""
        dues = (math.ceil(self.recipe.sequences * (n / checks) ** 2) for n in range(checks + 1))
        return next(due for due in dues if due > self.seen)

    def update(self) -> None:
        """One batch. An update whose gradient is not finite is skipped."""
        # Other threads may be training rivals, unless they are this training's own.
        clock = time.process_time if self.recipe.threads > 1 else time.thread_time
        started = clock()
        length = self.curriculum.draw_length(self.rng, self._progress)
        if self._is_interchanging:
            length = self.rng.choice(self.curriculum.lengths[:SHORT_LENGTHS]).item()
        count = min(self.recipe.batch_size, self.recipe.sequences - self.seen)
        batch = self._draw_batch(count, length)
        if self._is_interchanging != isinstance(self._learner, InterchangeLearner):
            self.network = _detached(self.network).train()
            self.parameters = list(self.network.parameters())
            self._forget_learner()
        wrong = self._learner.update(batch, self._scheduled_rate())
        self.curriculum.record(wrong * count / batch.answers)
        self.seen += len(batch.inputs)
        self.lengths_met |= {length}
        self._longest_met = max(self._longest_met, length)
        self.cpu_seconds += clock() - started

    def model(self, model_id: str = "", *, best: bool = True) -> Model:
        """The best checkpoint so far, or else the weights as they are now."""
        saved = self._best if best else self._checkpoint()
        budget = Budget(
            sequences=saved.sequences,
            cpu_seconds=round(self.cpu_seconds, 1),
            engine=self.engine if machine_of(self.recipe.config)._trains_on_kernels else "torch",
            outcome=self.outcome,
        )
        card = _card(self.recipe, budget, self.curve, self.start, saved.lengths)
        network = _detached(saved.network) if best else saved.network
        return Model(model_id, card, network.cpu())

    def _checkpoint(self) -> _Checkpoint:
        return _Checkpoint(_detached(self.network), self.seen, self.lengths_met)

    def is_sound(self) -> bool:
        """Whether the weights, as they are now, could be saved and opened again."""
        return all(bool((value.abs() <= MAX_WEIGHT).all()) for value in self.parameters)

    @property
    def _progress(self) -> float:
        return self.seen / self.recipe.sequences

    def _scheduled_rate(self) -> float:
        if self.recipe.optimiser != "adam":
            return self.recipe.learning_rate
        warmed = ((self.seen - self._began_at) / self.recipe.batch_size + 1) / WARM_UP_UPDATES
        left = (1 - self._progress) / self.recipe.decay_share
        return self.recipe.learning_rate * min(1, warmed, left)

    def _draw_batch(self, count: int, length: int) -> Batch:
        episodes = self.task.draw_for_training(self.rng, length, count)
        if self.recipe.hints:
            episodes = episodes.with_hints()
        displace_at = int(episodes.scored.argmax()) - 1 + self.recipe.displacement_delay
        recipe, steps = self.recipe, len(episodes.scored)
        return Batch(
            episodes.inputs,
            episodes.targets,
            episodes.scored,
            self.curriculum.draw_locations(self.rng, self._progress, steps),
            self._draw_noise(count, steps) if recipe.head_noise or recipe.state_noise else None,
            displace_at if recipe.displace_read_heads else -1,
            episodes.has_symbols,
            lambda logits: episodes.nearest_to(logits).targets,
        )

    def _draw_noise(self, count: int, steps: int) -> Float32Array:
        shape = (count, steps, len(self._noise_scales))
        size = math.prod(shape)
        if len(self._noise) < size + NOISE_POOL:
            self._noise = self.rng.standard_normal(2 * size + NOISE_POOL, np.float32)
        noise = self._noise[self.rng.integers(len(self._noise) - size) :][:size].reshape(shape)
        noise = noise * self._noise_scales
        if growth := (self.recipe.head_noise_growth - 1) * self._noise_progress:
            noise *= np.float32(1 + growth)
        return noise

    @cached_property
    def _noise_scales(self) -> Float32Array:
        recipe, machine = self.recipe, machine_of(self.recipe.config)
        on_state = machine.state_noise_size(recipe.config) if recipe.state_noise else 0
        scales = np.array([recipe.head_noise, recipe.state_noise], np.float32)
        return scales.repeat([machine.noise_size(recipe.config), on_state])

    @property
    def _noise_progress(self) -> float:
        return self._progress

    def _passes_exam(self) -> bool:
        """Every bit must be right by a margin, so that other problems will be right too."""
        length, updates = self.recipe.solved_at, self.seen // self.recipe.batch_size
        if not (length and self.curriculum.is_mastered) or updates % UPDATES_BETWEEN_EXAMS:
            return False
        for count in EXAM_SIZES:
            exam = self.held_out(length, count)
            logits = predict(self.network, exam.inputs, self.engine)
            if not (exam.margins(logits) > SURE_LOGIT).all():
                return False
        return True

    def check(self, is_best: bool = False) -> CurvePoint | None:
        """Measure the held-out cost and keep the weights if they are best. None if diverged."""
        held_out = self.validation
        logits = predict(self.network, held_out.inputs, self.engine)
        if not (self.is_sound() and np.isfinite(logits).all()):
            return None
        cost = float(held_out.cost_bits(logits).mean())
        hopeless = _is_hopeless(held_out, logits)
        if hopeless and not self.curriculum.is_complete(self._progress):
            # Those problems are longer than any seen yet, so only short ones can tell.
            short = self.held_out(self.curriculum.lengths[0], len(held_out.inputs))
            hopeless = _is_hopeless(short, predict(self.network, short.inputs, self.engine))
        self._hopeless_checks = self._hopeless_checks + 1 if hopeless else 0
        if self._hopeless_checks >= HOPELESS_CHECKS:
            return None
        # The held-out cost does not measure what interchange teaches, so the latest weights win.
        self._keep_if_best(cost, is_best or self.recipe.interchange_share > 0)
        self.curve.append(self._point(logits))
        return self.curve[-1]

    def _point(self, logits: Float32Array) -> CurvePoint:
        held_out = self.validation
        wrong = round(float(held_out.wrong(logits).mean()), 3)
        return CurvePoint(
            sequences=self.seen,
            cost_bits=round(float(held_out.cost_bits(logits).mean()), 4),
            wrong_bits=None if held_out.has_symbols else wrong,
            accuracy=round(held_out.accuracy(logits), 6),
        )

    def _keep_if_best(self, cost: float, is_best: bool) -> None:
        """`cost` is at the recipe's longest length, which says little until that has been met."""
        if self._compared_at != self._longest_met:
            self._compared_at = self._longest_met
            self._best_cost = self._cost_at(self._best.network, self._compared_at)
        if self._compared_at != self.curriculum.lengths[-1]:
            cost = self._cost_at(self.network, self._compared_at)
        # A near tie goes to the later weights, which have had more training.
        if is_best or cost <= 1.002 * self._best_cost + 0.1:
            self._best, self._best_cost = self._checkpoint(), min(cost, self._best_cost)

    def _cost_at(self, network: Network[Any], length: int) -> float:
        problems = self.held_out(length, len(self.validation.inputs))
        return float(problems.cost_bits(predict(network, problems.inputs, self.engine)).mean())


def _is_hopeless(problems: Episodes, logits: Float32Array) -> bool:
    return bool(problems.cost_bits(logits).mean() > HOPELESS_COST * problems.guessing_cost)


def untrained_model(recipe: Recipe, start: Model | None = None) -> Model:
    """Where training starts."""
    budget = Budget(sequences=0, cpu_seconds=0, engine="none", outcome="stopped")
    return Model("", _card(recipe, budget, [], start, frozenset()), _first_network(recipe, start))


def _card(
    recipe: Recipe,
    budget: Budget,
    curve: list[CurvePoint],
    start: Model | None,
    met: frozenset[int],
) -> Card:
    """A resumed model's card counts all of its training, and all of the help that it has had."""
    used = recipe.model_dump(mode="json", exclude={"task", "config", "seed"})
    if start:
        before = start.card.training
        used |= {"resumed_from": start.id, "earlier_aids": aids_of(start.card.recipe)}
        planned = [
            *lengths_of(start.card.recipe, start.task.training_lengths),
            *recipe.training_lengths,
        ]
        used["lengths"] = [min(planned), max(planned)]
        if before.sequences:
            met |= {*start.training_lengths}
        later = [p.model_copy(update={"sequences": p.sequences + before.sequences}) for p in curve]
        curve = [point for point in start.card.curve if point.sequences < before.sequences] + later
        totals = {
            "sequences": budget.sequences + before.sequences,
            "cpu_seconds": round(budget.cpu_seconds + before.cpu_seconds, 1),
        }
        budget = budget.model_copy(update=totals)
    return Card(
        task=recipe.task,
        task_outline=getattr(find_task(recipe.task), "outline", None),
        config=recipe.config,
        differs_from_paper=machine_of(recipe.config).differences_of(dict(recipe.config) | used),
        recipe=used,
        seed=recipe.seed,
        training=budget,
        training_lengths=(min(met), max(met)) if met else None,
        curve=curve,
    )


def _first_network(recipe: Recipe, start: Model | None) -> Network[Any]:
    if start:
        return _detached(start.network).train()
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        torch.manual_seed(recipe.seed)
        network = build_network(recipe.config)
        machine = machine_of(recipe.config)
        machine.give_habits(network, recipe.write_starts, recipe.read_starts)
        for biases in machine.forget_biases(network):
            biases += recipe.forget_bias
    return network


def _detached(network: Network[Any]) -> Network[Any]:
    """A copy in which each weight has its own contiguous storage. A learner may share one."""
    own = {
        id(each): torch.nn.Parameter(each.detach().clone(memory_format=torch.contiguous_format))
        for each in network.parameters()
    }
    return copy.deepcopy(network, own)
