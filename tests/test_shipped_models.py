"""The shipped weights, measured afresh."""

import numpy as np
import pytest

from ntm_viz import load
from ntm_viz.machines import machine_of
from ntm_viz.machines.parts.network import count_parameters
from ntm_viz.store import shipped_folder
from ntm_viz.training.evaluation import measure
from ntm_viz.training.presets import RECIPES
from ntm_viz.training.recipe import Recipe
from tests.support.machines import HARDER_TASKS, OF_THE_PAPER, PAPER_TASKS

# For each of the task's trials in turn, the most that is allowed; None where there is no target.
TARGETS = {
    "copy": ("wrong_bits", [0.05, 0.05, 0.05, 1]),
    "copy-ff": ("wrong_bits", [0.05, 0.05, 1, None]),
    "repeat-copy": ("wrong_bits", [0.1, 0.1, 1, None]),
    "repeat-copy-ff": ("wrong_bits", [1, 1, None, None]),
    "associative-recall": ("wrong_bits", [0.1, 0.2, 0.5]),
    "associative-recall-ff": ("wrong_bits", [0.5, None, None]),
    "ngrams": ("cost_bits", [1]),
    "ngrams-ff": ("cost_bits", [5]),
    "priority-sort": ("cost_bits", [5, 5, None]),
    "priority-sort-ff": ("cost_bits", [15, 15, None]),
    "copy-dnc": ("wrong_bits", [0, 0, 0]),
    "copy-transformer": ("wrong_bits", [0, 0, None]),
    "copy-transformer-tuned": ("wrong_bits", [0, 0, 0]),
    "associative-recall-transformer-tuned": ("wrong_bits", [0.05, 0.05, 0.2]),
    "addition-transformer-tuned": ("wrong_bits", [0, 0, 0]),
    "addition": ("wrong_bits", [0, 0, 0]),
    "addition-neural-gpu": ("wrong_bits", [0, 0, 0]),
    "addition-transformer": ("wrong_bits", [0.5, None, None]),
    "path-memnet": ("wrong_bits", [0, 0, 0]),
    "path-dnc": ("wrong_bits", [0.5, None, None]),
}
# The least share of answers that is wholly right, in the same way.
LEAST_EXACT = {
    "stories-memnet": [0.99, 0.97, 0.95, None],
    "route-dnc": [0.98, 0.93, None],
    "multiplication-neural-gpu": [0.99, None, 0.9],
}
ZEROS, ONES, A = "00000000", "11111111", "10110010"
HEART = ["01100000", "11110000", "11111000", "01111100", "11111000", "11110000", "01100000"]
BY_HAND = [[A], [ZEROS], [ZEROS] * 10, [ONES] * 10, [A] * 10, [A, ZEROS, A], [ZEROS, *HEART, ZEROS]]


@pytest.mark.parametrize("model_id", TARGETS)
def test_scores_meet_their_targets_and_match_the_card(model_id):
    model, (measure_of, limits) = load(model_id).model, TARGETS[model_id]
    # The trials past a machine's limits come last, and have no score.
    trials = model.task.trials[: len(limits)]
    for trial, published, limit in zip(trials, model.card.scores, limits, strict=True):
        if limit is not None:
            score = measure(model, trial)
            assert getattr(score, measure_of) - (score.optimal_cost_bits or 0) <= limit, trial
            assert score.cost_bits == pytest.approx(published.cost_bits, rel=0.05, abs=0.05)


@pytest.mark.parametrize("model_id", LEAST_EXACT)
def test_a_successor_does_what_it_is_known_for(model_id):
    model = load(model_id).model
    rival = load(f"{model.card.task}-baseline").model
    assert count_parameters(rival.network) >= count_parameters(model.network)
    for published, least in zip(model.card.scores, LEAST_EXACT[model_id], strict=True):
        assert published.exact >= (least or 0)
    # The longest trial takes too long to repeat.
    score = measure(model, model.task.trials[1])
    assert score.exact == pytest.approx(model.card.scores[1].exact, abs=0.01)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        *((0, 0), (0, 987_654), (1, 1), (1, 999_999), (6, 7), (1024, 1024), (2**19, 2**7)),
        *((255, 255), (2**20 - 1, 2**20 - 1), (2**20 - 1, 3), (12, 10**6), (10**12, 10**9)),
        *((2**99, 2**64), (2**100 - 1, 2**100 - 1), (1, 10**30), (10**30, 0), (10**30, 7)),
    ],
)
def test_products_that_people_enter(a, b):
    assert load("multiplication-neural-gpu").run(a=a, b=b, fields=[]).answer == str(a * b)


@pytest.mark.parametrize(
    "links", ["AB", "AB BC", "AB BC CD DE", "AB AC BD CD", "AB BA BC AD DC CE"]
)
def test_maps_that_people_draw(links):
    pairs = [list(link) for link in links.split()]
    assert load("route-dnc").run(links=pairs, start="A", goal=pairs[-1][1]).accuracy == 1


@pytest.mark.parametrize("model_id", RECIPES)
def test_each_model_was_trained_by_its_recipe(model_id):
    card = load(model_id).model.card
    recorded = Recipe(task=card.task, config=card.config, seed=card.seed, **card.recipe)
    assert recorded == RECIPES[model_id]
    assert (card.training.outcome, card.curve[-1].sequences) == ("finished", recorded.sequences)
    (saved,) = [point for point in card.curve if point.sequences == card.training.sequences]
    # Until a timed curriculum ends, checkpoints are compared on shorter problems than the curve's.
    first = recorded.curriculum_share * recorded.sequences if card.task in HARDER_TASKS else 0
    least = min(point.cost_bits for point in card.curve if point.sequences >= first)
    assert saved.cost_bits <= 1.002 * least + 0.1
    differences = machine_of(card.config).differences_of(dict(recorded) | dict(card.config))
    assert card.differs_from_paper == differences
    if model_id in OF_THE_PAPER:
        assert (card.config.memory_locations, card.config.memory_width) == (128, 20)
    else:
        assert card.training.cpu_seconds < (3600 if card.task in HARDER_TASKS else 600)
        assert bool(card.differs_from_paper) == (card.config.kind not in ("ntm", "lstm"))


@pytest.mark.parametrize("task", PAPER_TASKS)
def test_the_baseline_is_a_fair_opponent(task):
    baseline = load(f"{task}-baseline").model
    for ntm in (load(task).model, load(f"{task}-ff").model):
        assert count_parameters(baseline.network) >= count_parameters(ntm.network)
        assert baseline.card.training.cpu_seconds >= max(600, ntm.card.training.cpu_seconds)


def test_the_models_are_small():
    assert sum(path.stat().st_size for path in shipped_folder().glob("*/*")) < 25e6
    harder = {name for name in RECIPES if RECIPES[name].task in HARDER_TASKS}
    for names in (RECIPES.keys() - OF_THE_PAPER - harder, harder):
        weights = [shipped_folder() / name / "weights.safetensors" for name in names]
        assert sum(path.stat().st_size for path in weights) < 5e6


def test_the_papers_models_keep_their_places_in_the_list(client):
    assert [model["id"] for model in client.get("/models").json()][:15] == OF_THE_PAPER


@pytest.mark.parametrize(
    "model_id", ["addition", "addition-neural-gpu", "addition-transformer-tuned"]
)
@pytest.mark.parametrize(
    ("a", "b"), [(0, 0), (19, 23), (999_999, 1), (2**120 - 1, 1), (1, 2**119), (10**30, 10**20)]
)
def test_sums_that_people_enter(model_id, a, b):
    assert load(model_id).run(a=a, b=b, fields=[]).bit_errors == 0


@pytest.mark.parametrize("model_id", ["path-memnet", "path-dnc"])
@pytest.mark.parametrize(
    "edges",
    [
        [[0, 0]],
        [[1, 2], [2, 1]],
        [[node, node + 1] for node in range(5)],
        [[1, 2], [2, 3], [3, 4], [4, 2]],
        [[1, 2], [4, 5], [2, 3], [5, 4], [3, 1]],
    ],
)
def test_graphs_that_people_draw(model_id, edges):
    assert load(model_id).run(edges=edges, hops=5, fields=[]).bit_errors == 0


@pytest.mark.parametrize(
    "problem",
    [
        *({"sequence": sequence * times} for sequence in BY_HAND for times in (1, 2, 12)),
        {"text": "The quick brown fox jumps over the lazy dog.   AAAA!"},
        {"text": "神经图灵机，你好！"},
    ],
)
@pytest.mark.parametrize("model_id", ["copy", "copy-transformer-tuned"])
def test_copy_of_what_people_enter(model_id, problem):
    assert load(model_id).run(problem, fields=[]).bit_errors == 0


@pytest.mark.parametrize("sequence", BY_HAND)
def test_repeat_copy_and_sort_of_what_people_enter(sequence):
    for repeats in (1, 2, 5, 10):
        assert load("repeat-copy").run(sequence=sequence, repeats=repeats).bit_errors == 0
    rising = np.linspace(-1, 1, len(sequence))
    for priorities in (rising, -rising, np.roll(0.8 * rising, 2)):
        assert load("priority-sort").run(sequence=sequence, priorities=priorities).bit_errors == 0


@pytest.mark.parametrize("model_id", ["associative-recall", "associative-recall-transformer-tuned"])
def test_recall_of_what_people_enter(model_id):
    zeros, ones, bars = ["000000"] * 3, ["111111"] * 3, ["101010"] * 3
    stairs, box = ["100000", "110000", "111000"], ["111111", "100001", "111111"]
    for items in ([zeros, ones], [ones, zeros], [zeros] * 3, [stairs, zeros, bars, ones, box]):
        for query in range(len(items) - 1):
            assert load(model_id).run(items=items, query=query).bit_errors == 0


@pytest.mark.parametrize("bits", ["000000", "0" * 200, "1" * 200, "01" * 100, "0011" * 50])
def test_ngrams_of_what_people_enter(bits):
    trace = load("ngrams").run(bits=bits, fields=[])
    assert trace.cost_bits < trace.optimal_cost_bits + 3


@pytest.mark.parametrize("length", [1, 5, 20, 100])
def test_copy_is_good_to_watch(length):
    trace = load("copy").run(length=length)
    writer, reader = trace.write_heads[0], trace.read_heads[0]
    for at_work in (writer.weighting[:length], reader.weighting[length + 1 :]):
        assert at_work.max(1).mean() > 0.9
        assert at_work.argmax(1).tolist() == list(range(1, length + 1))
    assert reader.gate[length + 1] > 0.9
    assert reader.content[length + 1, 1] > 0.5


@pytest.mark.parametrize("length", [7, 60, 120])
def test_copy_is_exact_on_constant_and_periodic_text(length):
    model, rng = load("copy"), np.random.default_rng(0)
    letters = [chr(code) for code in range(32, 127)]
    periods = ["ab", "ha", "01", *("".join(rng.choice(letters, 2 + n % 6)) for n in range(40))]
    for period in (*letters, *periods):
        assert model.run((period * length)[:length], fields=[]).bit_errors == 0, period


def test_past_ten_repeats_the_end_marker_comes_at_each_first_vector():
    answer = load("repeat-copy").run(length=5, repeats=20, seed=1).outputs[-101:]
    assert (answer[:, -1] > 0.5).nonzero()[0].tolist() == list(range(50, 101, 5))
