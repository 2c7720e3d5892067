"""The examples in the docs run as they stand."""

import json
import re
import subprocess

import numpy as np
import pytest

from benchmarks.algorithms import table
from ntm_viz.card import aids_of
from ntm_viz.library import load
from ntm_viz.machines.parts.network import count_parameters
from ntm_viz.training.presets import RECIPES, find_recipe
from tests.support.machines import HARDER_TASKS, OF_THE_PAPER, PAPER_TASKS, ROOT
from tests.support.servers import serving
from tests.support.trainings import StoppingLauncher

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
HARDER = {name for name, recipe in RECIPES.items() if recipe.task in HARDER_TASKS}


def examples(language, pages=PAGES):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text("utf-8"))]


def rounds_to(measured, cell):
    printed = cell.strip().replace(",", "")
    rounding = 0.51 / 10 ** len(printed.partition(".")[2]) if printed != "0" else 0
    return abs(float(printed) - measured) <= rounding


def test_the_curl_examples(own_folder):
    """On a server of its own, because one of them trains a model."""
    commands = [block for block in examples("sh") if block.startswith("curl")]
    assert len(commands) >= 4
    with serving(own_folder, launcher=StoppingLauncher) as server:
        for command in commands:
            here = command.replace(":8000", f":{server.port}")
            assert "detail" not in json.loads(subprocess.check_output(here, shell=True)), command


@pytest.mark.parametrize(
    "example", examples("python", [ROOT / "docs" / "api.md"]), ids=lambda _: ""
)
def test_a_python_example(server, example):
    assert "assert" in example
    exec(example.replace(":8000", f":{server.port}"), {})


@pytest.mark.parametrize("page", PAGES[:2], ids=lambda page: page.name)
def test_the_three_line_task(page, own_tasks):
    (example,) = examples("python", [page])
    exec(f"import ntm_viz\n{example}", {})
    assert find_recipe("reverse").config.output_size == 8


def test_the_table_of_results_is_what_the_cards_hold():
    section = (ROOT / "docs" / "models.md").read_text("utf-8").split("\n## ")[1]
    rows = [line.split("|")[1:5] for line in section.splitlines() if line.startswith("|")][2:]
    for column, suffix in enumerate(("", "-ff", "-baseline"), 1):
        scores = [score for task in PAPER_TASKS for score in load(task + suffix).model.card.scores]
        for row, score in zip(rows, scores, strict=True):
            cost = score.cost_bits - (score.optimal_cost_bits or 0)
            assert rounds_to(cost if "cost" in row[0] else score.wrong_bits, row[column]), row


def test_the_table_of_algorithms_is_what_the_benchmark_saved():
    results = json.loads((ROOT / "benchmarks" / "algorithms.json").read_text("utf-8"))
    assert table(results) in (ROOT / "docs" / "learn.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("part", "names"), [(2, RECIPES.keys() - OF_THE_PAPER - HARDER), (3, HARDER)]
)
def test_the_table_of_the_later_models_is_what_their_cards_hold(part, names):
    section = (ROOT / "docs" / "successors.md").read_text("utf-8").split("\n## ")[part]
    rows = re.findall(r"^\| `(.*?)` \|.*?\|(.*)\|$", section, re.MULTILINE)
    assert {name for name, _ in rows} == names
    for name, cells in rows:
        model = load(name).model
        scores = [100 * s.exact if name in HARDER else s.wrong_bits for s in model.card.scores]
        figures = [*scores, count_parameters(model.network), model.card.training.cpu_seconds]
        *numbers, helped = re.sub(r"%|\| (?=\|)", "", cells).split("|")
        for figure, cell in zip(figures, numbers, strict=True):
            assert rounds_to(figure, cell), (name, cell)
        aids = ", ".join(aids_of(model.card.recipe, model.card.config)).replace("_", " ")
        assert helped.strip() == (aids or "none"), name


@pytest.mark.parametrize("page", PAGES[:2], ids=lambda page: page.name)
def test_the_readmes_table_is_what_the_cards_hold(page):
    rows = re.findall(r"^\|[^|]*\| \d+–\d+ .*?\|(.*)\|$", page.read_text("utf-8"), re.MULTILINE)
    endings = ("", "-dnc", "-transformer-tuned", "-transformer", "-baseline")
    for task, row in zip(("copy", "associative-recall", "addition"), rows, strict=True):
        length, *cells, chance = row.split("|")
        for ending, cell in zip(endings, cells, strict=True):
            if task + ending in RECIPES:
                scores = {each.length: each for each in load(task + ending).model.card.scores}
                assert rounds_to(scores[int(length)].wrong_bits, cell), task + ending
        problem = load(task).model.task.draw(np.random.default_rng(0), int(length), 1)
        assert float(chance) == problem.sizes[0] / 2


@pytest.mark.parametrize("page", PAGES[:2], ids=lambda page: page.name)
def test_the_readmes_second_table_is_what_the_cards_hold(page):
    rows = re.findall(r"\| ([\d.]+)% \| ([\d.]+)% \|", page.read_text("utf-8"))
    tests = {"stories-memnet": 2, "route-dnc": 1, "multiplication-neural-gpu": 2}
    for (name, trial), cells in zip(tests.items(), rows, strict=True):
        for model, cell in zip((name, f"{RECIPES[name].task}-baseline"), cells, strict=True):
            assert rounds_to(100 * load(model).model.card.scores[trial].exact, cell), model


def anchors_of(page):
    """As GitHub makes them: punctuation is dropped."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            assert anchor in anchors_of(target)


@pytest.mark.parametrize(
    "example", examples("python", [ROOT / "docs" / "your-own.md"]), ids=lambda _: ""
)
def test_an_example_of_your_own(example, tmp_path, monkeypatch, own_tasks):
    monkeypatch.chdir(tmp_path)
    assert "assert" in example
    exec(example, {"__name__": "__main__"})
