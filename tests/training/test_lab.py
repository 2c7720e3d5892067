"""Training from nothing, and the controls of an experiment."""

import threading

import numpy as np
import pytest
import torch
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import ntm_viz
from ntm_viz.api.app import create_app
from ntm_viz.card import CurvePoint
from ntm_viz.cli import app
from ntm_viz.cli.train import _lengths_in
from ntm_viz.machines import MACHINES, build_network
from ntm_viz.summary import summarise
from ntm_viz.tasks import TASKS
from ntm_viz.tasks.base import Trial
from ntm_viz.training.curriculum import Curriculum
from ntm_viz.training.evaluation import measure
from ntm_viz.training.loop import Trainer, untrained_model
from ntm_viz.training.seeds import median_curve
from ntm_viz.training.settings import TrainingRequest
from tests.support.checks import error_of, eventually
from tests.support.machines import SMALL


def finished(client, **settings):
    """For a client whose trainings run `in_process`."""
    started = client.post("/trainings", json=settings).raise_for_status().json()
    return client.get(f"/trainings/{started['id']}").json()


def places(client, model, group):
    body = {"model": model, "problem": {"length": 6}, "fields": [f"{group}.weighting"]}
    weighting = np.array(client.post("/run", json=body).json()[group][0]["weighting"])
    return np.where(weighting.max(1) > 0.5, weighting.argmax(1), -1)


@pytest.mark.parametrize("task", TASKS)
def test_without_habits_the_first_weights_are_purely_random(task):
    recipe = TrainingRequest(task=task, habits=False).recipe()
    torch.manual_seed(recipe.seed)
    drawn, model = build_network(recipe.config), untrained_model(recipe)
    torch.testing.assert_close(model.network.state_dict(), drawn.state_dict(), atol=0, rtol=0)
    assert not {"habits", "displacement"} & set(summarise(model).aids)


def test_defaults_say_where_habits_are_still_needed(in_process, client):
    def habits(**choices):
        used = client.get("/trainings/defaults", params=choices).json()["habits"]
        assert used == ("habits" in client.get("/trainings/aids", params=choices).json())
        return used

    assert [habits(), habits(habits=True), habits(task="priority-sort")] == [False, True, True]


def test_the_live_defaults_learn_to_copy_past_their_training_range(default_training):
    job = default_training.job
    model = ntm_viz.load(job.model, default_training.models).model
    assert job.status == "finished"
    assert model.card.training.sequences == job.sequences < job.settings.sequences
    assert job.curve[0].cost_bits > 150
    assert model.training_lengths == range(1, 21)
    assert measure(model, Trial(40, 50)).wrong_bits == 0


def test_milestones_name_the_snapshots_at_which_the_algorithm_appears(default_training):
    client, job = TestClient(create_app(default_training.models)), default_training.job.model_dump()
    at = {each["name"]: each["sequences"] for each in job["milestones"]}
    assert 0 < at["write_walks"] <= at["read_follows"] <= at["generalises"]
    walking, following, general = (f"{job['id']}@{each}" for each in at.values())
    assert {walking, following, general} <= set(job["snapshots"])
    assert len(set(places(client, job["snapshots"][0], "write_heads")) - {-1}) <= 1
    assert len(set(places(client, walking, "write_heads")[:6]) - {-1}) >= 5
    read = set(places(client, following, "read_heads")[7:]) - {-1}
    assert len(read & set(places(client, following, "write_heads")[:7])) >= 5
    errors = [
        client.post("/run", json={"model": general, "problem": {"length": 40, "seed": seed}})
        for seed in range(5)
    ]
    assert np.median([each.json()["bit_errors"] for each in errors]) == 0
    assert sum(point["sequences"] <= at["generalises"] for point in job["curve"]) >= 12


def test_a_live_training_takes_lengths_reach_and_seeds_and_can_be_resumed(
    in_process, unscored, client
):
    job = finished(client, sequences=40, lengths=[2, 5], shift_radius=2, seeds=3, seed=4)
    assert [each["seed"] for each in job["seed_curves"]] == [5, 6]
    lasts = [each["curve"][-1]["cost_bits"] for each in (job, *job["seed_curves"])]
    assert job["median_curve"][-1]["cost_bits"] == sorted(lasts)[1]
    again = finished(client, resume=job["id"], sequences=24)
    detail = client.get(f"/models/{again['model']}").json()
    assert (again["settings"]["lengths"], detail["shift_radius"]) == ([2, 5], 2)
    assert detail["training_lengths"] == [2, 4]  # So short a training opens no longer problems.
    assert detail["curve"][-1]["sequences"] == job["checkpoint"]["sequences"] + 24
    outputs = [
        client.post("/run", json={"model": model, "fields": ["outputs"]}).json()["outputs"]
        for model in (job["model"], again["snapshots"][0])
    ]
    assert outputs[0] == outputs[1]


def test_impossible_lengths_and_unknown_models_are_refused(client):
    assert (
        error_of(client.post("/trainings", json={"lengths": [5, 2]}))["type"] == "training_lengths"
    )
    assert (
        error_of(client.post("/trainings", json={"resume": "no"}), 404)["type"] == "unknown_model"
    )


@pytest.mark.parametrize("setting", [{"memory_width": 49}, {"batch_size": 129}])
def test_a_model_past_the_bounds_of_a_live_training_is_refused_by_name(setting):
    start = untrained_model(TrainingRequest().recipe().changed(**setting))
    with pytest.raises(ntm_viz.Refusal, match=next(iter(setting))):
        TrainingRequest(resume="mine").filled_in(start)


@pytest.mark.parametrize("controller", ["lstm", "feedforward"])
@pytest.mark.parametrize("habits", [True, False])
def test_every_task_has_defaults_within_those_bounds(controller, habits):
    for task in TASKS:
        assert (
            TrainingRequest(task=task, controller=controller, habits=habits).filled_in().sequences
        )


def test_a_resumed_model_still_owns_up_to_its_habits(unscored):
    resumed = ntm_viz.train(resume="copy-ff", sequences=16)
    assert "habits" in summarise(resumed.model).aids
    assert resumed.run("Hi").bit_errors == 0
    with pytest.raises(ntm_viz.Refusal, match="keeps its sizes"):
        ntm_viz.train(resume="copy-ff", controller_size=3)


def test_seeds_in_python_are_drawn_under_their_median(unscored):
    runs = ntm_viz.train_seeds("copy", 3, habits=False, sequences=8, lengths=(1, 5), **SMALL)
    assert [line.name for line in runs.figure().data] == ["seed 1", "seed 2", "seed 3", "median"]
    firsts = sorted(each.model.card.curve[0].cost_bits for each in runs.models)
    assert runs.median[0].cost_bits == firsts[1]


@pytest.mark.parametrize("text", ["1-5", "1 to 5", "1..5", " 1, 5"])
def test_lengths_are_read_as_people_write_them(text):
    assert _lengths_in(text) == (1, 5)


def test_the_classic_experiment_on_the_command_line(unscored):
    command = "train copy --no-habits --lengths 1-5 --test 40 --sequences 4 --seeds 2"
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.stdout.count("length 40:") == 3
    assert "median of 2 seeds" in result.stdout
    assert ntm_viz.load("copy-2").model.card.recipe["lengths"] == [1, 5]


def test_lengths_double_only_on_success():
    curriculum, reaches = Curriculum(TrainingRequest().recipe()), []
    for error in [0.4] * 100 + [0] * 100:
        curriculum.record(error)
        reaches.append(curriculum.reach)
    assert set(reaches[:100]) == {3}
    assert sorted(set(reaches)) == [3, 6, 12, 20]


def test_threads_take_the_same_steps_as_one():
    weights = []
    for threads in (1, 3):
        trainer = Trainer(TrainingRequest(batch_size=8).recipe().changed(threads=threads, **SMALL))
        for _ in range(3):
            trainer.update()
        weights.append(trainer.network.state_dict())
    torch.testing.assert_close(*weights, atol=1e-5, rtol=0)


def test_a_training_that_has_ended_keeps_its_last_value_in_the_median():
    def curve(*points):
        return [CurvePoint(sequences=n, cost_bits=cost, wrong_bits=0) for n, cost in points]

    found = median_curve([curve((0, 9), (2, 1)), curve((0, 8), (4, 4)), curve((0, 7), (4, 0))])
    assert [(p.sequences, p.cost_bits) for p in found] == [(0, 8), (2, 3.5), (4, 1)]


def test_a_cold_server_answers_from_the_reference_engine_and_then_switches(own_folder, monkeypatch):
    """The compiler is held back here. The suite really compiles once, in `conftest.py`."""
    compiled, machine = threading.Event(), type(MACHINES["ntm"])
    monkeypatch.setattr("ntm_viz.engines.cache_kernels", lambda *_, **__: compiled.wait(120))
    monkeypatch.setattr(machine, "is_cached", lambda *_, **__: compiled.is_set())
    engines, trace = [], machine.trace

    def watched(self, network, spec, engine):
        engines.append(engine)
        return trace(self, network, spec, engine)

    monkeypatch.setattr(machine, "trace", watched)
    with TestClient(create_app(own_folder)) as client:
        try:
            assert client.get("/health").json()["engine"] == "reference"
            assert client.post("/run", json={"problem": {"text": "Hi"}}).json()["bit_errors"] == 0
        finally:
            compiled.set()
        eventually(lambda: client.get("/health").json()["engine"] == "fused")
        assert client.post("/run", json={"problem": {"text": "Ho"}}).json()["bit_errors"] == 0
    assert engines == ["reference", "fused"]
