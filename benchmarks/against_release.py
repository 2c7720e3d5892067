"""The working tree beside an earlier commit: `python -m benchmarks.against_release [COMMIT]`.

Each runs in a process of its own, on one thread, and they take turns. A figure is the least CPU
time of any round, since whatever else the machine does can only add to it. One lucky round
can move that, so "Paired" is the median of each round's own ratio. Above 1 is slower.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from statistics import median

from rich.console import Console
from rich.table import Column, Table

RELEASE = "75c6ed4"
ROOT = Path(__file__).resolve().parents[1]
TRAINING_UPDATES = 20
SECONDS_A_TURN = 0.04
# Does something once, and returns the CPU seconds that count.
Measure = Callable[[], float]


def timed(work: Callable[[], object]) -> Measure:
    def measure() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return measure


def training_measures() -> dict[str, Measure]:
    """Like `running_measures`, it imports late, and only names that the release had."""
    import numpy as np
    import torch
    from torch.nn.functional import binary_cross_entropy_with_logits

    from ntm_viz.engines import batch_logits
    from ntm_viz.training.loop import Trainer

    # Today's package offers this name at run time only.
    find_recipe = resolve_name("ntm_viz.training.recipes:find_recipe")
    copy = find_recipe("copy")
    fixed, learning = (Trainer(copy.changed(locations=[128], longest_share=1)) for _ in range(2))
    batch = fixed.task.draw(np.random.default_rng(0), 20, copy.batch_size)
    small = copy.changed(
        controller_size=64, batch_size=16, locations=[128], sequences=16 * (TRAINING_UPDATES + 1)
    )

    def forward_and_backward() -> None:
        fixed.optimiser.zero_grad()
        logits = batch_logits(fixed.network, torch.from_numpy(batch.inputs))
        targets = torch.from_numpy(batch.targets)
        torch.autograd.backward(binary_cross_entropy_with_logits(logits, targets))

    def mean_update() -> float:
        """The updates of a short `ntm_viz.train`, without its checks and its evaluation."""
        trainer = Trainer(small)
        trainer.update()  # The first one allocates.
        update = timed(trainer.update)
        return sum(update() for _ in range(TRAINING_UPDATES)) / TRAINING_UPDATES

    return {
        "Forward and backward, 41 steps": timed(forward_and_backward),
        "A whole update, 41 steps": timed(learning.update),
        "An update of train(), 64 units": mean_update,
    }


@contextmanager
def running_measures() -> Iterator[dict[str, Measure]]:
    from fastapi.testclient import TestClient

    from ntm_viz import load
    from ntm_viz.api.app import create_app

    with (
        tempfile.TemporaryDirectory() as models,
        TestClient(create_app(Path(models)), "http://localhost") as client,
    ):
        # A caller on the same machine gets its reply uncompressed.
        client.headers["Accept-Encoding"] = "identity"
        model, body = load("copy", models), {"problem": {"length": 120}}
        measures = {
            "A full trace, 241 steps": timed(lambda: model.run(length=120)),
            "/run as JSON, 241 steps": timed(
                lambda: client.post("/run", json=body).raise_for_status()
            ),
        }
        if client.get("/models/copy-dnc").is_success:  # The first release had no DNC.
            dnc, long = load("copy-dnc", models), {"model": "copy-dnc", "problem": {"length": 200}}
            measures["A full DNC trace, 241 steps"] = timed(lambda: dnc.run(length=120))
            gpu = load("addition-neural-gpu", models)
            measures["A full Neural GPU trace, 242 steps"] = timed(lambda: gpu.run(length=120))
            measures["/explain on copy-dnc, 401 steps"] = timed(
                lambda: client.post("/explain", json=long).raise_for_status()
            )
        yield measures


def take_turns(tree: Path) -> None:
    """Print the labels; then, for each label read, the best time of one turn."""
    import ntm_viz
    from ntm_viz.engines import cache_kernels, use_one_thread

    if not Path(ntm_viz.__file__).is_relative_to(tree):
        sys.exit(f"Imported {ntm_viz.__file__}, which is not in {tree}.")
    use_one_thread()
    cache_kernels()
    with running_measures() as running:
        measures = training_measures() | running
        print(*measures, sep="\t", flush=True)
        for line in sys.stdin:
            measure, until = measures[line.strip()], time.process_time() + SECONDS_A_TURN
            best = measure()
            while time.process_time() < until:
                best = min(best, measure())
            print(best, flush=True)


@contextmanager
def worker(tree: Path) -> Iterator[subprocess.Popen[str]]:
    """It ends when its input is closed."""
    command = [sys.executable, "-P", __file__, "--worker", str(tree)]
    env = os.environ | {"PYTHONPATH": str(tree / "backend"), "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
    ) as process:
        yield process


def answer(process: subprocess.Popen[str]) -> str:
    assert process.stdout
    return process.stdout.readline().strip() or sys.exit("A measuring process failed.")


def milliseconds(process: subprocess.Popen[str], label: str) -> float:
    print(label, file=process.stdin, flush=True)
    return 1000 * float(answer(process))


def unpack(commit: str, folder: Path) -> None:
    """With the page and the models inside the package, as installing would put them."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"Could not unpack {commit}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    for name in ("frontend", "models"):
        (folder / name).rename(folder / "backend" / "ntm_viz" / name)


def compare(commit: str, rounds: int) -> Table:
    titles = (commit, "Working tree", "Ratio", "Paired")
    figures = (Column(title, justify="right") for title in titles)
    table = Table(f"CPU ms, best of {rounds} rounds", *figures, box=None)
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, Path(folder))
        with worker(Path(folder)) as old, worker(ROOT) as new:
            labels, _ = answer(old).split("\t"), answer(new)
            times: dict[str, list[tuple[float, float]]] = {label: [] for label in labels}
            for _round in range(rounds):
                for label, pairs in times.items():
                    pairs.append((milliseconds(old, label), milliseconds(new, label)))
    for label, pairs in times.items():
        before, after = map(min, zip(*pairs, strict=True))
        ratios = (after / before, median(now / then for then, now in pairs))
        table.add_row(label, f"{before:.2f}", f"{after:.2f}", *(f"{each:.3f}" for each in ratios))
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE)
    parser.add_argument("--rounds", type=int, default=35, choices=range(1, 1000), metavar="N")
    parser.add_argument("--worker", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.worker:
        take_turns(arguments.worker)
    else:
        Console().print(compare(arguments.commit, arguments.rounds))
