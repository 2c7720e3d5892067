"""What each lesson page says, against the runs that its stops show. No browser is needed.

The numbers in a page's words are filled in from those runs. What is tested here is the rest: each
sentence, each question's answer, and what the speaker's notes say of a model.
"""

import json

import numpy as np
import pytest

from benchmarks.scratchpad import shares_right
from ntm_viz import load
from ntm_viz.card import aids_of
from ntm_viz.checking.exercises.sheets import EXERCISES
from ntm_viz.machines.parts.network import count_parameters
from ntm_viz.page import strings
from ntm_viz.publishing.lesson import stops_of
from ntm_viz.training.settings import TrainingRequest
from tests.support.lesson import DATA, PAGES, Shown

WORDS = strings()["en"]


def writer(run):
    return run.write_heads[0]


def reader(run, number=0):
    return run.read_heads[number]


def path(head):
    return head.weighting.argmax(1).tolist()


def said(run):
    return np.packbits(run.outputs[run.scored] > 0.5).tobytes().decode("latin-1")


def is_wrong(run):
    """For each output."""
    return ((run.outputs > 0.5) != (run.targets > 0.5))[run.scored].any(1)


def held(run, step):
    return {int(place): chr(int(bits, 2)) for place, bits in run.explain(step)["holds"].items()}


def answer(run):
    return WORDS[f"lesson.{run.stop['id']}.choice.{run.stop['answer']}"]


def problem(short, long):
    assert (short.bit_errors, short.memory_locations) == (0, None)
    assert (answer(long), len(said(long))) == ("It falls apart", 40)
    assert is_wrong(long).mean() > 0.4


def machine(writing, reading, edited):
    assert held(writing, writing.step) == dict(enumerate("Turing", 1))
    assert (said(reading), path(reader(reading))[7:]) == ("Turing", [1, 2, 3, 4, 5, 6])
    assert (said(edited), answer(edited)) == ("Taring", "{edited}")


def read(one, blend):
    memory = one.memory[one.step]
    np.testing.assert_allclose(reader(one).vector[one.step], memory[2], atol=0.01)
    np.testing.assert_allclose(reader(blend).vector[one.step], memory[1:3].mean(0), atol=0.01)
    assert answer(blend) == "Their average"


def write(erasing, adding, overwriting):
    step, head = erasing.step, writer(erasing)
    assert (held(erasing, step - 1)[2], head.weighting[step, 2] > 0.99) == ("u", True)
    assert head.erase[step].mean() < 0.5
    assert 0.2 < head.erase[step, :8].max() < 0.8
    assert 2 not in held(adding, step)
    assert f"“{held(overwriting, step)[2]}”" == answer(overwriting) == "“i”"


def content(given, sharp, flat):
    step, head = sharp.step, reader(sharp)
    matches = np.sort(reader(given).similarity[step])
    assert held(given, step)[reader(given).content[step].argmax()] == "r"
    assert (matches[-1] > 0.99, matches[-2] < 0.5) == (True, True)
    assert np.diff(np.sort(head.similarity[step]))[-1] > 0.25
    assert step == sharp.scored.argmax()
    assert (head.similarity[step].argmax(), held(sharp, step)[1]) == (1, "T")
    assert head.content[step, 1] > 0.9
    np.testing.assert_allclose(reader(flat).content[step], 1 / 128, 1e-4)
    np.testing.assert_array_equal(reader(flat).similarity[step], head.similarity[step])
    assert reader(flat).weighting[step:].max() < 0.1
    assert (answer(flat), is_wrong(flat).mean() > 0.8) == ("Weights all alike", True)


def gate(jump, stay, shut):
    head = reader(jump)
    assert (jump.scored.argmax(), stay.step - jump.step) == (jump.step, 3)
    assert (0.5 < head.gate[jump.step - 1] < 0.9, path(head)[jump.step - 1]) == (True, 0)
    assert head.gate[[jump.step, stay.step]] == pytest.approx([1, 0], abs=0.01)
    assert head.gated[jump.step].argmax() != path(head)[jump.step - 1]
    assert head.gated[stay.step].argmax() == path(head)[stay.step - 1]
    assert (answer(shut), path(writer(shut))) == ("The read head", path(writer(jump)))
    assert np.abs(reader(shut).vector[7:]).max() < 0.05


def shift(moving, stuck):
    head, step = writer(moving), moving.step
    assert head.shifted[step].argmax() == head.gated[step].argmax() + 1
    assert (answer(stuck), path(writer(stuck))[:6]) == ("All into one", [0] * 6)
    assert is_wrong(stuck).mean() > 0.8


def sharpen(sloppy, on, off):
    head, step, length = writer(sloppy), sloppy.step, len(said(on))
    assert head.sharpened[step].max() > head.shifted[step].max() + 0.2
    assert (on.bit_errors, writer(on).weighting[:length].max(1).min() > 0.95) == (0, True)
    for run in on, off:
        np.testing.assert_allclose(writer(run).shift, [[0, 0.01, 0.99]] * run.total_steps)
    assert path(writer(off))[:length] == path(writer(on))[:length]
    assert writer(off).weighting[length - 1].max() < 0.5
    assert (is_wrong(off)[:20].sum(), answer(off)) == (0, "The text decays")
    assert is_wrong(off)[-20:].sum() > 5
    unsharpened = [{"head": head, "gamma": 1} for head in ("write:0", "read:0")]
    assert on.model.run(text=said(on), overrides=unsharpened).bit_errors == 0


def program(*all_stops):
    *stops, struck = all_stops
    assert (struck.drive, is_wrong(struck).tolist()) == ("program", [False] + [True] * 5)
    assert struck.skip_lines == [len(stops[0].explain()["program"]) - 1]
    explained = stops[0].explain()
    lines = [line for line in explained["program"] if line["head"]]
    lit = [[line["text"].strip() for line in lines if run.step in line["steps"]] for run in stops]
    assert lit == [
        ["move +1, write it"],
        ["look up the first input, read it"],
        ["move +1, read it"],
    ]
    assert explained["check"]["survives"]
    for number in (number for number, line in enumerate(explained["program"]) if line["head"]):
        assert stops[0].model.run(text="Turing", drive="program", skip_lines=[number]).bit_errors
    assert "habits" in aids_of(stops[0].card.recipe)


def repeat(few, many):
    def jumps_back(run):
        return np.flatnonzero(np.diff(path(reader(run))) < -1) + 1

    assert (few.bit_errors, len(jumps_back(few)) >= 2) == (0, True)
    assert (reader(few).gate[jumps_back(few)] > 0.5).all()
    assert len(jumps_back(many)) >= many.problem["repeats"] - 1 == 19
    assert (answer(many), is_wrong(many).any()) == ("It loses count", True)
    assert not is_wrong(many)[: 10 * len("NTM")].any()
    assert (many.outputs[many.scored][is_wrong(many).argmax(), -1]) > 0.5
    assert path(reader(few))[5:11] == [1, 2, 3, 4, 2, 3]


def recall(cat, dog):
    assert path(writer(cat))[:12] == path(writer(dog))[:12] == list(range(1, 13))
    for query, run in enumerate([cat, dog]):
        head, end_of_word = reader(run), 4 * query + 5
        assert (run.bit_errors, head.gate[13:16].max() > 0.2) == (0, True)
        assert head.weighting[12].max() < 0.2 < 0.75 < head.weighting[16, end_of_word]
        assert path(head)[17:] == [end_of_word + each for each in (1, 2, 3)]
    assert answer(dog) == "Where it reads"


def ngrams(counting, one, many):
    assert np.abs(counting.outputs - counting.optimal)[counting.scored].max() < 0.05
    assert one.cost_bits < one.optimal_cost_bits - 0.01
    [mean] = many.card.scores
    assert mean.cost_bits > mean.optimal_cost_bits + 0.01
    assert answer(many) == "No, it was lucky"


def sort(stored, sorting):
    assert (sorting.bit_errors, path(writer(stored))[:6]) == (0, [1, 2, 3, 4, 5, 6])
    head = reader(sorting, sorting.stop["show"]["head"])
    assert path(head)[7:] == (np.argsort(sorting.problem["priorities"])[::-1] + 1).tolist()
    assert (head.gate[7:].min() > 0.8, len(sorting.read_heads)) == (True, 2)
    assert answer(sorting) == "In leaps"


def far(text, roomy, cramped):
    [lstm] = text.beside
    assert (text.bit_errors, is_wrong(lstm).mean() > 0.8) == (0, True)
    ntm_size = count_parameters(text.model.model.network)
    assert count_parameters(load(lstm.model).model.network) > 3 * ntm_size
    assert (answer(roomy), roomy.bit_errors, len(set(path(writer(roomy))))) == ("Exactly", 0, 1000)
    assert (len(set(path(writer(cramped)))), cramped.bit_errors > 1000) == (512, True)
    assert roomy.model.run(text="a" * 1000, memory_locations=1024, fields=["outputs"]).bit_errors


def train(_untrained, training, _again):
    recording = json.loads((DATA / "training.json").read_bytes())
    job, runs, settings = recording["job"], recording["runs"], training.stop["train"]
    aids = aids_of(TrainingRequest(**settings).recipe().model_dump())
    assert aids == recording["aids"] == ["curriculum", "noise"]
    assert settings.items() <= job["settings"].items()
    assert [run["model"] for run in runs] == job["snapshots"]
    assert (runs[0]["bit_errors"] > 10, runs[-1]["bit_errors"]) == (True, 0)
    found = [each["name"] for each in job["milestones"]]
    assert found == ["write_walks", "read_follows", "generalises"]
    assert (DATA / "training.json").stat().st_size < 500_000


def mistakes(blurred, mirrored, wiped, untouched):
    assert np.flatnonzero(~wiped.memory[wiped.step].any(1)).tolist() == [4]
    assert path(writer(wiped))[wiped.step] == path(writer(untouched))[wiped.step]
    trainings = json.loads((DATA / "failure.json").read_bytes())
    failed = [each["curriculum"] for each in trainings if each["curve"][-1]["wrong_bits"] > 10]
    assert failed == [False]
    head, step = writer(blurred), blurred.step
    assert head.sharpened[step].max() < head.shifted[step].max() - 0.2
    assert path(writer(mirrored))[:3] == [127, 126, 125]
    assert min(blurred.bit_errors, mirrored.bit_errors) > 0


def rare(word, _again):
    assert (len(set(path(writer(word))[:6])), word.memory_locations) == (6, 128)


def legacy(lookup, run):
    assert reader(lookup, lookup.stop["show"]["head"]).content[lookup.step, :7].max() > 0.9
    wrong = {score.length: score.wrong_bits for score in run.card.error_by_size}
    assert min(wrong[n] for n in wrong if n > 20) > max(wrong[n] for n in wrong if n <= 20)
    assert not any(score.wrong_bits for score in load("copy").model.card.error_by_size)


def memory_network(_stored, hops, swapped):
    for run, place in (hops, "garden"), (swapped, "kitchen"):
        weights = reader(run).weighting[6:]
        assert (run.answer, run.accuracy, weights.argmax(1).tolist()) == (place, 1, [2, 3, 3])
        assert (weights.max(1).min() > 0.9, path(writer(run))[:5]) == (True, [0, 1, 2, 3, 4])
    assert sorted(hops.problem["story"]) == sorted(swapped.problem["story"])
    assert (answer(swapped), "hints" in aids_of(hops.card.recipe)) == ("In the kitchen", False)


def scratchpad(thinking, whole, hasty, wiped):
    names = list(dict.fromkeys(name for link in whole.problem["links"] for name in link))
    named = [{names[at] for at in np.flatnonzero(row > 0.12)} for row in thinking.outputs[11:15]]
    assert named == [{"School"}, {"Bridge"}, {"Park", "Tower"}, {"Home", "Library"}]
    assert "hints" in aids_of(whole.card.recipe)
    assert (whole.answer, whole.card.config.controller) == (whole.expected, "feedforward")
    assert (answer(hasty), hasty.answer[1], whole.answer[1]) == ("Wrong", "Market", "Park")
    assert (wiped.accuracy < 1, writer(wiped).add[11:15].any()) == (True, False)
    shares = shares_right(60)
    assert 0.15 < shares["no thinking steps"] < 0.4
    assert shares["notes wiped as they are written"] < 0.65
    assert shares["notes wiped after the last is read"] > shares["as trained"] - 0.1


def dnc(ntm, linked, _story, reusing):
    assert (np.diff(path(reader(ntm))[7:]) == 1).all()
    assert is_wrong(ntm).any()
    written = path(writer(linked))[:6]
    assert (linked.bit_errors, path(reader(linked))[7:]) == (0, written)
    assert (np.diff(written) != 1).any()
    assert reader(linked).modes[7:].argmax(1).tolist() == [1, 2, 2, 2, 2, 2]
    assert answer(linked) == "A record of the writes"

    [cramped] = reusing.beside
    assert (path(writer(cramped))[6], is_wrong(cramped)[0]) == (path(writer(cramped))[0], True)
    freed, head = path(reader(reusing))[7:10], writer(reusing)
    assert (reusing.bit_errors, reusing.usage[7].min() > 0.9) == (0, True)
    assert (head.weighting[6:11].max() < 0.2, head.weighting[11:, freed].sum() > 1.8) == (
        True,
        True,
    )


def neural_gpu(story, carrying, product, long):
    assert (product.answer, product.bit_errors) == (product.expected, 0)
    assert (story.bit_errors, story.read_heads, story.write_heads) == (0, [], [])
    answers = carrying.readout[carrying.scored][:, :6, 0] > 0.5
    assert np.argwhere(answers[1:] != answers[:-1])[:, 1].tolist() == [1, 2, 3, 4, 5]
    assert (answer(long), long.bit_errors, len(is_wrong(long))) == ("Exactly", 0, 200)
    assert long.beside[0].bit_errors > 50


def attention(lookup, cache, short, long, helped):
    [ntm], step = lookup.beside, lookup.step
    assert reader(ntm).content[step - 1, path(writer(ntm))[0]] > 0.9
    head = max(lookup.read_heads, key=lambda each: each.weighting[step, 0])
    scores = np.exp(head.keys[: step + 1] @ head.query[step] / np.sqrt(head.query.shape[1]))
    np.testing.assert_allclose(scores / scores.sum(), head.weighting[step, : step + 1], atol=1e-4)
    assert (head.weighting[step, 0] > 0.9, said(cache)) == (True, "Turing")
    assert [run.kind for run in (long, *long.beside)] == ["ntm", "transformer"]
    assert [run.bit_errors for run in (short, *short.beside)] == [0, 0]
    assert (long.bit_errors, long.beside[0].bit_errors > 5) == (0, True)
    assert (answer(long), len(is_wrong(long))) == ("The NTM", 41)
    digits = [each for each in long.read_heads if len(set(path(each)[41:])) > 35]
    assert any((np.abs(np.diff(path(each)[41:])) == 1).mean() > 0.9 for each in digits)
    assert all(each.gate[43:].mean() < 0.5 for each in digits)
    [tuned] = helped.beside
    assert (tuned.problem, tuned.bit_errors, helped.bit_errors) == (long.problem, 0, 0)
    assert tuned.position[41:81].tolist() == tuned.position[39::-1].tolist()
    assert tuned.fed_back[42:].all()
    assert "habits" in helped.client.get("/models/addition").json()["aids"]


def retrieval(_weights, gradients):
    reply, step = gradients.client.post("/retrieval", json=gradients.base).json(), gradients.step
    soft, hard = reply["soft"], reply["hard"]
    right = gradients.targets[step].argmax()
    assert np.argmax(soft["outputs"][step]) == np.argmax(hard["outputs"][step]) == right
    assert sorted(hard["weighting"][step])[-2:] == [0, 1]
    assert (answer(gradients), hard["gradient_norm"]) == ("Zero", 0)
    # Gradient descent raises the score of the cat's last move before it dropped the key.
    assert (np.argmin(soft["gradient"][step]), min(soft["gradient"][step]) < -0.1) == (1, True)


def homework(_run):
    named = [key for key in WORDS if key.startswith("lesson.homework.exercise.")]
    assert len(named) == len(EXERCISES) == 6


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page["id"])
def test_a_page_tells_the_truth(page, client):
    globals()[page["id"].replace("-", "_")](*(Shown(stop, client) for stop in stops_of(page)))


@pytest.mark.parametrize("route", ["10", "45"])
def test_a_route_takes_as_long_as_it_says(route):
    assert sum(page["minutes"].get(route, 0) for page in PAGES) == int(route)


def test_every_stop_has_words_and_a_note():
    for page in PAGES:
        for stop in range(len(page["stops"])):
            assert {
                f"lesson.{page['id']}.text.{stop}",
                f"notes.{page['id']}.{stop}",
            } <= WORDS.keys()
