"""A published site, from a plain file host. Any request outside its folder fails a test."""

import gzip
import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.support.legibility import watched
from tests.support.lesson import DATA, PAGES, place
from tests.support.site import OWN

PHONE = (390, 720)


@pytest.fixture
def published(new_ui, site):
    return lambda size=(1366, 768), **options: new_ui(size, url=site.url, **options)


def test_the_first_screen_plays_after_500_kb(published, site):
    ui, fetched = published(reduced_motion="no-preference", refusals=True), set()
    ui.page.route("**/copy-baseline/*", lambda route: route.abort())
    ui.page.on("requestfinished", lambda request: fetched.add(request.url))
    ui.page.goto(f"{site.url}/")
    expect(ui.page.locator(".story-program")).to_contain_text("look up the first input")
    expect(ui.page.locator(".story-caption")).to_contain_text("“u”")
    paths = [unquote(url.removeprefix(site.url)).strip("/") or "index.html" for url in fetched]
    assert sum(len(gzip.compress((site.folder / p).read_bytes(), 6)) for p in paths) <= 500_000


def test_an_ntm_is_live_and_a_link_brings_the_scene_back(published):
    ui = published().open(level="story", model=OWN)
    ui.enter("Text to give it", "Ada")
    for answer in ".story-answer", ".story-rival":
        expect(ui.page.locator(answer)).to_have_text("Ada")
    ui.choose("Model", "copy")
    ui.page.locator(".story-program").get_by_text("move +1, read it").click()
    expect(ui.page.locator(".story-verdict").first).to_contain_text("2 of 3 wrong")
    ui.click("中文")
    ui.page.reload()
    expect(ui.page.locator(".story-answer .mistaken")).to_have_count(2)
    ui.open(step=12, open="origin")
    expect(ui.page.locator(".drawer:visible")).to_contain_text("100%")
    ui.click("Share and export")
    expect(ui.page.locator("dialog")).to_contain_text("needs the server")


def test_a_successor_shows_a_recorded_run_and_says_so(published):
    ui = published().open(level="story", input={"text": "Ada"})
    ui.choose("Model", "copy-dnc")
    expect(ui.page.locator(".story-answer")).to_have_text("Turing")
    expect(ui.page.get_by_text("A recorded run.")).to_be_visible()
    assert ui.page.locator("main :is(input[type=text], textarea):read-write:visible").count() == 0
    ui.click("Get the server")
    expect(ui.page.locator("dialog")).to_contain_text("make run")
    ui.press("Escape")
    ui.choose("Model", "copy")
    expect(ui.page.locator(".story-answer")).to_have_text("Ada")


def test_every_task_opens_with_the_example_that_was_recorded(ui):
    ui.open()
    examples = ui.page.evaluate("""async () => {
        const { openingProblem } = await import("ntm/core/forms.js");
        const { taskNames, taskOf } = await import("ntm/core/tasks.js");
        return taskNames().map((name) => [name, openingProblem(taskOf(name))]);
    }""")
    recorded = json.loads((DATA / "examples.json").read_bytes())
    assert {name: problem for name, problem in examples if problem} == recorded


def test_compare_the_sandbox_and_the_training_replay_work(published):
    ui = published()
    for model in "copy-dnc", "multiplication-neural-gpu", "route-dnc", "stories-memnet":
        ui.open(view="compare", model=model)
        ui.page.locator(".sizing input").focus()
        ui.press("End")
        expect(ui.page.get_by_text("Recorded runs.")).to_be_visible()
        assert "needs the server" not in ui.words("answers") + ui.page.locator("body").inner_text()
    ui.open(view="sandbox")
    expect(ui.page.locator(".view:visible canvas").first).to_be_visible()
    ui.click("Train")
    ui.press("End")
    expect(ui.page.locator(".learning .annotation")).to_have_count(3)
    expect(ui.page.get_by_text("Training your own model needs the server.")).to_be_visible()


@pytest.mark.parametrize(("lang", "route"), [("en", ""), ("zh-CN", "10")])
def test_every_click_of_the_lesson_fits_a_phone(published, lang, route):
    ui, faults = watched(published(PHONE, has_touch=True)), {}
    ui.open(view="lesson", lang=lang, route=route)
    for page in (each for each in PAGES if not route or route in each["minutes"]):
        for stop in range(len(page["stops"])):
            assert place(ui) == (page["id"], stop)
            for chart in ui.page.locator(".stage .chart").all():
                expect(chart.locator(".main-svg").first).to_be_visible()
            faults[page["id"], stop] = ui.page.evaluate("phoneFaults()")
            ui.press("PageDown")
    assert {stop: found for stop, found in faults.items() if found} == {}
