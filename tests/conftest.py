import gc
from types import SimpleNamespace

import pytest
import torch
from fastapi.testclient import TestClient
from hypothesis import settings

from ntm_viz.api.app import create_app
from ntm_viz.api.queues import WorkQueues
from ntm_viz.api.services import Services
from ntm_viz.engines import batch_logits, cache_kernels, use_one_thread
from ntm_viz.machines.ntm.kernels import sweeps
from ntm_viz.machines.parts.kernels.compiler import is_cached
from ntm_viz.store import Store
from ntm_viz.tasks import TASKS
from ntm_viz.training.jobs import Jobs
from tests.support.machines import small_ntm
from tests.support.servers import serving, serving_files
from tests.support.site import publish_once
from tests.support.trainings import InProcessLauncher, train_live

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_configure():
    """Before the workers start, so that every process finds the kernels in the cache."""
    use_one_thread()
    cache_kernels()
    if is_cached(sweeps.backward) is False:
        ntm = small_ntm()
        batch_logits(ntm, torch.zeros(1, 1, ntm.config.input_size)).sum().backward()


def pytest_collection_modifyitems(items):
    """The longest test goes first and the browser's last, so that the workers finish together."""
    items.sort(
        key=lambda item: (item.path.parent.name == "browser", item.path.stem != "test_wheel")
    )


def pytest_collection_finish():
    """The imported modules stay to the end, so the garbage collector need not search them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Stands in for the user's model folder, which no test may touch."""
    monkeypatch.setattr("ntm_viz.store.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data" / "models"


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    """Building the routes takes longer than most tests that call them."""
    return create_app(tmp_path_factory.mktemp("unused"))


@pytest.fixture
def client(shared_app, own_folder):
    """Only the routes are shared. The models, trainings and queues are the test's own."""
    store = Store(own_folder)
    shared_app.state.services = Services(store, Jobs(store), WorkQueues(), allow_training=True)
    with TestClient(shared_app, "http://localhost") as client:
        yield client


@pytest.fixture
def in_process(monkeypatch):
    """List it before `client`. `POST /trainings` then starts no process, and trains to the end."""
    monkeypatch.setattr("ntm_viz.training.jobs.Launcher", InProcessLauncher)


@pytest.fixture
def unscored(monkeypatch):
    """Trained models get no scores, which take longer to measure than a short training."""
    for module in ("evaluation", "live"):
        monkeypatch.setattr(
            f"ntm_viz.training.{module}.scores_of", lambda *_: {"error_by_size": []}
        )


@pytest.fixture(scope="session")
def default_training(tmp_path_factory):
    """The Train page's default training of copy, finished and scored. Change only a copy of it."""
    return train_live(tmp_path_factory.mktemp("trained") / "models")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("models")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """A model or a training left on it would fail whichever later test lists them."""
    yield shared_server
    assert list(shared_server.models.glob(".trainings/*")) == []
    assert list(shared_server.models.glob("[!.]*")) == []


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """A published site, under a sub-path of a plain file host."""
    base = tmp_path_factory.getbasetemp()
    host = (base if worker_id == "master" else base.parent) / "host"
    folder = publish_once(host)
    with serving_files(host) as url:
        yield SimpleNamespace(folder=folder, url=f"{url}/{folder.relative_to(host).as_posix()}")


@pytest.fixture
def own_tasks():
    """Tasks that a test registers are gone after it."""
    before = dict(TASKS)
    yield
    TASKS.clear()
    TASKS.update(before)
