"""The four successors on the page: what it shows is held against the model's own trace."""

import numpy as np
import pytest
from playwright.sync_api import expect

import ntm_viz
from tests.support.legibility import legibility_faults, watched
from tests.support.story import Story
from tests.support.ui import link

TEXT = {"text": "Turing"}
GRAPH = {"edges": [[3, 7], [5, 3], [7, 5]], "start": 7, "hops": 2}
SUM = {"a": "255", "b": "1"}
RUNS = {
    "copy-dnc": TEXT,
    "copy-transformer": TEXT,
    "path-memnet": GRAPH,
    "addition-neural-gpu": SUM,
}
ROWS = """(rows) => rows.map((row) =>
    [row.dataset.row, row.children[1].textContent, +row.style.getPropertyValue("--weight")])"""
ARROWS = "(paths) => paths.map((path) => [path.dataset.link, +path.getAttribute('opacity')])"
LOCATIONS = "(rows) => rows.map((row) => +row.dataset.location)"
SPILLS = """() => [...document.querySelectorAll(
        "html, .story-stage, .story-aside, .story-head, .gpu-sheet, .gpu-long")]
    .filter((each) => each.scrollHeight > each.clientHeight + 4
        || each.scrollWidth > each.clientWidth + 4).map((each) => each.className)"""


def traced(model, **more):
    return ntm_viz.load(model).run(**RUNS[model] | more)


def opened(ui, model, **scene):
    return Story(ui).open(model=model, **{"input": RUNS[model]} | scene)


def test_the_dncs_arrows_are_its_links_and_its_choices_can_be_forced(ui):
    story = opened(ui, "copy-dnc", step=9)
    links = traced("copy-dnc", fields=["link"]).link[9]
    shown = ui.page.locator(".story-location").evaluate_all(LOCATIONS)
    wanted = {f"{j} {i}": links[i, j] for i in shown for j in shown if links[i, j] >= 0.1}
    assert wanted
    drawn = dict(ui.page.locator(".dnc-links path").evaluate_all(ARROWS))
    assert drawn == pytest.approx(wanted, abs=0.006)

    # A click forces one of its choices, and the link keeps that.
    for dial, option in (("modes", "backward"), ("free_gate", "keep")):
        ui.page.locator(f"[data-dial={dial}] [data-option={option}]").click()
    ui.page.wait_for_url("**free_gate**")
    ui.page.reload()
    story.explained()
    expect(ui.page.locator(".dnc-dials [aria-pressed=true]")).to_have_text(
        ["link back 100%", "keep 100%"]
    )
    head = ui.trace()["read_heads"][0]
    assert (head["modes"][9], head["free_gate"][9]) == ([1, 0, 0], 0)

    ui.choose("Model", "copy")
    assert story.explained().answer == "Turing"
    expect(ui.page.locator(".story-changes li").first).to_contain_text("not for this machine")


def test_the_cache_has_a_row_a_step_with_the_chosen_heads_weights(ui):
    opened(ui, "copy-transformer", step=9)
    heads = traced("copy-transformer").read_heads
    for _ in range(2):
        chosen = ui.page.locator(".attention-heads [aria-pressed=true]").get_attribute("data-head")
        _, labels, weights = zip(*ui.page.locator(".lookup-row").evaluate_all(ROWS), strict=True)
        assert labels == (*"Turing", "end", *"–––")
        assert weights == pytest.approx(heads[int(chosen[5:])].weighting[9, :10], abs=0.001)
        ui.page.locator(".attention-heads [aria-pressed=false]").first.click()
        ui.settle()

    # A long cache folds rows away, but keeps their weight.
    opened(ui, "copy-transformer", input={"length": 60, "seed": 0}, step=100)
    rows, _, weights = zip(*ui.page.locator(".lookup-row").evaluate_all(ROWS), strict=True)
    assert "" in rows
    assert rows[-1] == "100"
    assert sum(weights) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    ("task", "problem", "words"),
    [
        ("copy", TEXT, "is given position 5"),
        ("associative-recall", {"length": 2}, "the last 2 keys"),
    ],
)
def test_a_tuned_heads_matches_give_its_weights(ui, task, problem, words):
    model = f"{task}-transformer-tuned"
    trace = ntm_viz.load(model).run(problem)
    last = trace.total_steps - 1
    Story(ui).open(model=model, input=problem, step=last, head="read:0")
    rows = ui.page.locator(".lookup-row:not([data-row=''])")
    shown = [int(row) for row, *_ in rows.evaluate_all(ROWS)]
    texts = rows.locator(".lookup-match").all_text_contents()
    scores = np.exp([float(text.replace("−", "-").replace("∞", "inf")) for text in texts])
    weights = trace.read_heads[0].weighting[last, shown]
    assert scores / scores.sum() == pytest.approx(weights, abs=0.03)
    assert "own last output comes back" in ui.caption
    assert words in ui.page.locator(".lookup-query").text_content()


def test_the_memory_network_stores_once_and_then_hops(ui):
    story = opened(ui, "path-memnet", step=1)
    expect(ui.page.locator(".lookup-row .lookup-label")).to_have_text(["3→7", "5→3"])
    story.go(5)
    weights = traced("path-memnet").read_heads[0].weighting[5, :3]
    rows = ui.page.locator(".lookup-row").evaluate_all(ROWS)
    assert [weight for *_, weight in rows] == pytest.approx(weights, abs=0.001)
    assert ui.caption.startswith("In hop 2 ")


def test_the_neural_gpu_shows_every_cells_answer_after_each_round(ui):
    opened(ui, "addition-neural-gpu", step=12)
    bits = (traced("addition-neural-gpu").readout[8:13, :9, 0] > 0.5).astype(int)
    for number in range(1, 5):
        cells = ui.page.locator(f"[data-round='{number}'] .gpu-cell")
        assert cells.all_text_contents() == [str(bit) for bit in bits[number, ::-1]]
    flips = sum(np.sum(bits[r, r - 1 :] != bits[r - 1, r - 1 :]) for r in range(2, 5))
    expect(ui.page.locator(".gpu-cell.flipped")).to_have_count(int(flips))
    ui.click("How it was trained and helped")
    expect(ui.page.locator("dialog dl")).not_to_contain_text("heads")
    ui.press("Escape")

    # A sum that is too long for the ends of its lines is still given whole, with its verdict.
    a, b = 123456789012345678, 876543210987654321
    opened(ui, "addition-neural-gpu", input={"a": str(a), "b": str(b)}, step=0)
    ui.page.get_by_role("button", name="Last step").click()
    expect(ui.page.locator(".gpu-long:visible")).to_have_text(f"{a} + {b} = {a + b} ✓")
    assert ui.page.evaluate(SPILLS) == []


def test_each_level_fits_a_projector_and_names_no_other_machine(ui, subtests):
    watched(ui)
    for model, figure in zip(RUNS, ("gates", "attention", "memory", "rounds"), strict=True):
        with subtests.test(model=model):
            check_levels(ui, model, figure)


def check_levels(ui, model, figure):
    opened(ui, model, step=5, projector=True)
    assert ui.page.evaluate(SPILLS) == []
    for level in ("details", "figures"):
        address = link(model=model, input=RUNS[model], level=level, figure=figure, projector=True)
        ui.page.evaluate("(hash) => { location.hash = hash; }", address)
        words = ui.settle().page.locator(".view:not([hidden])").inner_text()
        assert [word for word in ("NTM", "LSTM", "Slow", "Fig.") if word in words] == []
        if level == "details":
            assert legibility_faults(ui, 18) == []
    expect(
        ui.page.locator(f".figures[data-figure={figure}] .heatmaplayer image").first
    ).to_be_attached()


def test_the_export_tells_the_same_story(ui):
    caption = opened(ui, "copy-dnc", step=9).ui.caption
    ui.click("Share and export")
    html = ui.saved("Save the run as one HTML file").decode()
    ui.page.goto("about:blank")
    ui.page.set_content(html)
    assert ui.settle().caption == caption
    ui.click("How it was trained and helped")
    expect(ui.page.locator("dialog li")).to_have_text(
        ntm_viz.load("copy-dnc").model.card.differs_from_paper
    )
