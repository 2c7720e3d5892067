"""What `route-dnc` owes to its thinking steps: `python -m benchmarks.scratchpad`."""

from collections import Counter

from ntm_viz import load
from ntm_viz.engines import use_one_thread
from ntm_viz.publishing.lesson import blank_notes

MAPS, LINKS, LOOPS = 1000, 10, 3


def shares_right(maps: int) -> dict[str, float]:
    """The share of routes that are wholly right, on the same random maps."""
    model, right = load("route-dnc"), Counter[str]()
    for seed in range(maps):
        whole = model.run(length=LINKS, loops=LOOPS, seed=seed)
        assert whole.problem
        (blank,) = blank_notes(whole)
        as_before = [
            {"step": blank["to_step"] + 1, "location": location, "values": values}
            for location, values in enumerate(whole.memory[blank["from_step"] - 1])
        ]
        runs = {
            "as trained": whole,
            "no thinking steps": model.run(whole.problem | {"thinking_steps": 0}, fields=[]),
            "notes wiped as they are written": model.run(whole.problem, overrides=[blank]),
            "notes wiped after the last is read": model.run(whole.problem, memory_edits=as_before),
        }
        right.update({name: int(trace.accuracy == 1) for name, trace in runs.items()})
    return {name: count / maps for name, count in right.items()}


if __name__ == "__main__":
    use_one_thread()
    for name, share in shares_right(MAPS).items():
        print(f"{name}: {share:.1%}")
