"""Each machine trains live, on the tasks that it suits."""

import pytest

from ntm_viz.machines import MACHINES
from ntm_viz.store import Store
from ntm_viz.tasks import TASKS
from ntm_viz.training.loop import untrained_model
from ntm_viz.training.offers import check_trainable, offers_for
from ntm_viz.training.presets import RECIPES
from ntm_viz.training.settings import TrainingRequest
from tests.support.checks import error_of
from tests.support.trainings import train_live

SHIPPED_TASKS = sorted({recipe.task for recipe in RECIPES.values()})


def suited_tasks(kind):
    offers = {task: offers_for(TASKS[task]) for task in SHIPPED_TASKS}
    return [
        task for task, all in offers.items() if not next(o for o in all if o.kind == kind).unsuited
    ]


def test_a_machine_is_offered_only_the_tasks_whose_form_it_can_take():
    assert suited_tasks("memnet") == ["path", "route", "stories"]
    assert suited_tasks("neural-gpu") == ["addition", "copy", "multiplication", "priority-sort"]
    assert suited_tasks("dnc") == suited_tasks("transformer") == SHIPPED_TASKS


@pytest.mark.parametrize("kind", [kind for kind in MACHINES if kind != "ntm"])
def test_its_defaults_are_accepted_on_each_such_task(kind):
    for task in suited_tasks(kind):
        request = TrainingRequest(task=task, kind=kind)
        recipe = request.filled_in().recipe()
        assert recipe == request.recipe().changed(lengths=recipe.lengths)
        check_trainable(untrained_model(recipe), recipe)


@pytest.mark.parametrize(
    ("kind", "task", "settings"),
    [
        ("dnc", "copy", {"controller": "feedforward", "memory_locations": 8}),
        (
            "transformer",
            "copy",
            {"options": {"positions": "coupled", "feedback": True}, "layers": 1},
        ),
        ("memnet", "path", {}),
        ("neural-gpu", "addition", {"memory_locations": 4}),
        ("lstm", "copy", {"controller_size": 8, "race": True}),
    ],
)
def test_it_trains_is_replayed_and_goes_on(tmp_path, monkeypatch, kind, task, settings):
    monkeypatch.setattr("ntm_viz.training.live.scores_of", lambda model: {})
    brief = {"sequences": 4, "batch_size": 2, "lengths": [2, 3], "clipping": False}
    job = train_live(tmp_path, kind=kind, task=task, **brief, **settings).job
    again = train_live(tmp_path, resume=job.id, curriculum=False, **brief).job
    assert (job.status, again.status, job.race_curve) == ("finished", "finished", [])
    assert ("write_walks" in job.watched) == (kind == "dnc")
    store = Store(tmp_path)
    first, saved = store.get(job.snapshots[0]), store.get(job.model)
    assert job.model.startswith(f"{task}-{'baseline' if kind == 'lstm' else kind}-")
    assert (saved.card.config.kind, saved.card.recipe["clipping"]) == (kind, False)
    assert settings.get("options", {}).items() <= dict(saved.card.config).items()
    assert first.fingerprint != store.get(job.snapshots[-1]).fingerprint
    assert store.get(again.model).card.config == saved.card.config
    assert (again.settings.kind, again.settings.options) == (kind, job.settings.options)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"kind": "memnet"}, "needs_question"),
        ({"kind": "neural-gpu", "task": "path"}, "needs_plain_prompt"),
        ({"kind": "neural-gpu", "memory_locations": 8}, "too_few_locations"),
        ({"kind": "transformer", "shift_radius": 2}, "not_its_setting"),
        ({"kind": "transformer", "options": {"layers": "9"}}, "not_its_setting"),
        ({"options": {"positions": "rotary"}}, "not_its_setting"),
        ({"kind": "dnc", "memory_locations": 256, "lengths": [1, 200]}, "batch_too_large"),
    ],
)
def test_what_a_machine_cannot_do_is_refused_with_the_reason(client, body, code):
    assert error_of(client.post("/trainings", json=body))["type"] == code
