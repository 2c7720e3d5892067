"""Record real trainings with and without short sequences first, for the lesson."""

import json
from typing import Any

from benchmarks.record_training import DATA
from ntm_viz.engines import cache_kernels, use_one_thread
from ntm_viz.training.loop import Trainer
from ntm_viz.training.settings import TrainingRequest

SEEDS, SEQUENCES, CHECKS = (1, 2, 3), 12_000, 24


def training(seed: int, curriculum: bool) -> dict[str, Any]:
    """The Train page's defaults for copy, for a fixed number of sequences."""
    request = TrainingRequest(seed=seed, sequences=SEQUENCES, curriculum=curriculum)
    trainer = Trainer(request.recipe().changed(patience=0))
    curve = [point.model_dump(exclude={"accuracy"}) for point in trainer.run(CHECKS) if point]
    return {"seed": seed, "curriculum": curriculum, "curve": curve}


def main() -> None:
    use_one_thread()
    cache_kernels()
    runs = [training(seed, curriculum) for curriculum in (True, False) for seed in SEEDS]
    (DATA / "failure.json").write_text(json.dumps(runs, separators=(",", ":")) + "\n", "utf-8")
    for run in runs:
        print(run["seed"], run["curriculum"], run["curve"][-1])


if __name__ == "__main__":
    main()
