"""The DNC, the Transformer, the memory network and the Neural GPU."""

import numpy as np
import pytest
import torch
from safetensors.numpy import load as load_arrays

from ntm_viz.engines import predict
from ntm_viz.library import LoadedModel, load
from ntm_viz.training.loop import untrained_model
from ntm_viz.training.presets import recipe
from tests.support import numpy_successors
from tests.support.checks import error_of, refused

DNC = {"controller_size": 12, "memory_locations": 7, "memory_width": 5, "beta_scale": 2}
TRANSFORMER = {"controller_size": 16, "layers": 2, "read_heads": 2}
SMALL = [
    ("copy", "dnc", DNC),
    ("path", "dnc", DNC | {"read_heads": 2, "controller_to_output": False}),
    ("addition", "transformer", TRANSFORMER),
    ("copy", "transformer", TRANSFORMER | {"positions": "rotary"}),
    ("copy", "transformer", TRANSFORMER | {"positions": "none", "feedback": True}),
    ("copy", "transformer", TRANSFORMER | {"positions": "alibi"}),
    (
        "associative-recall",
        "transformer",
        TRANSFORMER | {"positions": "windowed", "feedback": True},
    ),
    ("copy", "transformer", TRANSFORMER | {"positions": "coupled"}),
    ("addition", "transformer", TRANSFORMER | {"positions": "coupled", "feedback": True}),
    ("path", "memnet", {"memory_width": 16, "memory_locations": 8}),
    ("path", "memnet", {"memory_width": 16, "memory_locations": 8, "ages": 3}),
    ("addition", "neural-gpu", {"memory_width": 6, "memory_locations": 9}),
    ("multiplication", "neural-gpu", {"memory_width": 7, "diagonal_gates": True}),
]
EACH_SMALL = pytest.mark.parametrize(("task", "kind", "settings"), SMALL)


def small(task, kind, settings):
    """Doubled weights push the gates away from one half."""
    model = untrained_model(recipe(task, 1, kind=kind, **settings))
    with torch.no_grad():
        for parameter in model.network.parameters():
            parameter *= 2
    return LoadedModel(model)


def assert_follows_the_equations(loaded, overrides=(), **forced):
    config = loaded.model.card.config
    fields = ["inputs", "outputs", "memory", "usage", "precedence", "link", "renewal"]
    fields += ["position", "fed_back"]
    trace = loaded.run(length=5, fields=[*fields, "read_heads", "write_heads"], overrides=overrides)
    weights = {name: v.double().numpy() for name, v in loaded.model.network.state_dict().items()}
    inputs = trace.inputs * np.array(config.input_scale) + config.input_offset
    equations = getattr(numpy_successors, config.kind.replace("-", "_"))
    steps, arrays = (
        list(equations(weights, config, inputs, **forced)),
        load_arrays(trace.to_safetensors()),
    )
    assert len(steps) >= 3
    for name in steps[0]:
        expected = np.array([step[name] for step in steps])
        np.testing.assert_allclose(arrays[name][-len(steps) :], expected, atol=1e-4, err_msg=name)


@EACH_SMALL
def test_a_trace_follows_the_equations(task, kind, settings):
    assert_follows_the_equations(small(task, kind, settings))


@pytest.mark.parametrize("forced", [{"free_gate": 0}, {"free_gate": 1}, {"modes": [0, 0, 1]}])
def test_the_dnc_runs_on_from_an_override(forced):
    assert_follows_the_equations(small(*SMALL[0]), [{"head": "read:0", **forced}], forced=forced)


@EACH_SMALL
def test_steps_a_run_and_a_training_batch_agree(task, kind, settings):
    loaded, state = small(task, kind, settings), None
    trace = loaded.run(length=4)
    for row, expected in zip(trace.inputs, trace.outputs, strict=True):
        reply = loaded.step(row, state)
        state = reply["state"]
        np.testing.assert_allclose(reply["output"], expected, atol=1e-5)
    logits = predict(loaded.model.network, trace.inputs[None])[0]
    np.testing.assert_allclose(numpy_successors.sigmoid(logits), trace.outputs, atol=1e-5)


def test_the_transformers_state_is_a_cache_that_only_grows(client):
    body, before = {"model": "copy-transformer", "input": [1] * 8 + [0]}, []
    for steps in (1, 2, 3):
        body["state"] = client.post("/step", json=body).json()["state"]
        keys = body["state"]["arrays"]["keys"]
        assert (len(keys), keys[:-1]) == (steps, before)
        before = keys
    summary = client.get("/models/copy-transformer").json()
    assert (summary["state_numbers"], summary["state_growth"]) == (0, 2 * len(keys[0]))
    body["state"]["arrays"]["keys"].pop()
    assert error_of(client.post("/step", json=body))["loc"][-1] == "keys"


def test_each_attention_head_names_its_layer(client):
    heads = client.post("/run", json={"model": "copy-transformer"}).json()["read_heads"]
    config = load("copy-transformer").model.card.config
    assert [head["layer"] for head in heads] == sorted([*range(config.layers)] * config.read_heads)


def test_the_links_come_only_when_asked_for(client):
    body = {"model": "copy-dnc", "problem": {"length": 3}, "memory_locations": 8}
    assert client.post("/run", json=body).json().get("link") is None
    link = client.post("/run", json=body | {"fields": ["link"]}).json()["link"]
    assert np.shape(link) == (7, 8, 8)


@pytest.mark.parametrize(
    ("model", "asked", "code"),
    [
        ("copy-dnc", {"memory_locations": 257}, "too_high"),
        ("copy-dnc", {"length": 512}, "too_many_steps"),
        (
            "copy-dnc",
            {"length": 500, "memory_locations": 256, "fields": ["link"]},
            "reply_too_large",
        ),
        ("copy-dnc", {"overrides": [{"head": "read:0", "gamma": 2}]}, "not_overridable"),
        ("copy", {"overrides": [{"head": "read:0", "free_gate": 0}]}, "not_overridable"),
        ("copy-transformer", {"length": 256}, "too_many_steps"),
        ("copy-transformer", {"overrides": [{"head": "read:0", "beta": 2}]}, "no_memory"),
        ("path-memnet", {"length": 9, "memory_locations": 8}, "too_few_locations"),
        ("addition-neural-gpu", {"length": 128}, "too_few_locations"),
        ("addition-neural-gpu", {"length": 512}, "too_many_steps"),
    ],
)
def test_what_a_machine_cannot_do_is_refused(model, asked, code):
    with refused(code):
        load(model).run(**asked)


@pytest.mark.parametrize("model", ["copy-dnc", "path-memnet"])
def test_a_read_splits_into_its_writes(model):
    trace = load(model).run(length=4)
    parts = trace.provenance(-1)
    total = sum(part.vector for part in parts)
    np.testing.assert_allclose(total, trace.read_heads[0].vector[-1], atol=1e-4)
