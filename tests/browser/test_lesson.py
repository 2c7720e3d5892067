"""Giving the lesson: the clicker, routes, links and notes. Its claims are tested apart."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.legibility import legibility_faults, watched
from tests.support.lesson import PAGES, number_of, place

RELEASED_TOPICS = (
    "problem machine read write content gate shift sharpen program repeat recall ngrams sort far "
    "train mistakes rare legacy"
)
MOVED = {
    "still-open": ("legacy", 1),
    19: ("legacy", 1),
    20: ("memory-network", 0),
    21: ("dnc", 0),
    22: ("neural-gpu", 0),
    23: ("attention", 0),
    24: ("retrieval", 0),
    25: ("homework", 0),
}


def read_only(ui):
    ui.page.route("**/health", lambda route: route.fulfill(json={"allow_training": False}))
    return ui


def check_the_recording(ui, stop):
    """A server that may not train shows a recorded training, which has no weights to hand on."""
    picture = ui.page.locator(".learning")
    expect(picture.locator("mark")).to_have_text(re.compile("^(Recorded|训练录像)$"))
    assert (picture.locator(".mistaken").count() > 0, "job" in ui.address) == (stop == 0, False)
    expect(picture.locator(".annotation")).to_have_count(3 if stop else 0)
    expect(ui.page.locator(".turning .optional")).to_be_hidden()


@pytest.mark.parametrize(
    ("size", "lang", "route", "keys"),
    [((1366, 768), "en", "", ["End", "ArrowRight"]), ((1024, 768), "zh-CN", "10", ["PageDown"])],
)
def test_the_keys_walk_a_route_and_every_stop_fits(new_ui, size, lang, route, keys):
    ui, faults = read_only(watched(new_ui(size))), {}
    ui.open(view="lesson", projector=1, lang=lang, route=route)
    for page in (each for each in PAGES if not route or route in each["minutes"]):
        for stop in range(len(page["stops"])):
            assert place(ui) == (page["id"], stop)
            faults[page["id"], stop] = legibility_faults(ui, 18)
            if page["id"] == "train":
                check_the_recording(ui, stop)
            ui.press(*keys)
    assert {stop: found for stop, found in faults.items() if found} == {}
    assert ui.address.get("route", "") == route


def test_released_links_keep_their_topic_and_their_answer(ui):
    assert [page["id"] for page in PAGES[:18]] == RELEASED_TOPICS.split()
    for name, subject in MOVED.items():
        assert place(ui.open(view="lesson", page=name)) == subject
    ui.open(view="lesson", page=8, guess=-1, input={"length": 100}, step=99, open="")
    assert place(ui) == ("sharpen", 2)
    expect(ui.page.locator(".fading .mistaken").first).to_be_visible()
    ui.press("ArrowLeft")
    assert place(ui) == ("sharpen", 1)
    ui.open(page="retrieval", level=None)
    assert place(ui) == ("retrieval", 0)


def test_a_guess_is_judged_and_survives_a_reload_in_another_language(ui):
    for choice, verdict in [("Into six locations", "Not quite"), ("All into one", "Right")]:
        ui.open(view="lesson", page=number_of("shift")).click(choice)
        expect(ui.page.locator(".answer")).to_contain_text(verdict)
    ui.click("中文")
    ui.page.reload()
    expect(ui.page.locator(".answer")).to_contain_text("答对了")
    ui.click("术语表")
    for words in "Memory network", "记忆网络", "模型撰写":
        expect(ui.page.locator("dialog")).to_contain_text(words)


def test_a_stop_plays_to_its_claim_and_a_typed_name_is_kept(new_ui):
    ui = new_ui(reduced_motion="no-preference").open(view="lesson", page=9)
    ui.press("PageDown")
    expect(ui.page.locator(".turning .clock")).to_contain_text("6")
    expect(ui.page.locator(".turning").get_by_role("button", name="Play")).to_be_visible()
    ui.open(view="lesson", page=2).enter("Text to give it", "Ada")
    expect(ui.page.locator(".story-answer")).to_have_text("Ada")
    ui.press("PageDown")
    expect(ui.page.locator(".question")).to_contain_text("Change “d” to “a”")
    ui.click("Aaa")
    expect(ui.page.locator(".answer")).to_contain_text("Right: Aaa")
    expect(ui.page.locator(".story-answer")).to_have_text("Aaa")
    ui.enter("Text to give it", "Alan")
    expect(ui.page.locator(".story-answer")).to_have_text("Aaan")
    ui.choose("Pages", "3")
    ui.choose("Pages", "2")
    expect(ui.page.locator(".story-answer")).to_have_text("Alan")
    ui.click("You changed this run. Restore it")
    expect(ui.page.locator(".story-answer")).to_have_text("Turing")


def test_the_notes_stay_off_the_slide_and_turn_with_it(ui):
    ui.open(view="lesson", page=3, route="10")
    with ui.page.expect_popup() as opened:
        ui.click("Notes")
    with opened.value as notes:
        current = notes.locator("li[aria-current]")
        expect(current).to_contain_text("Answer: Their average")
        expect(notes.locator("article").last).to_contain_text("–10:00")
        assert "Answer" not in ui.page.locator("main").inner_text()
        ui.press("PageDown")
        expect(current).to_contain_text("We forced these weights")
        notes.keyboard.press("PageDown")
        expect(ui.page.locator(".slide")).to_have_attribute("data-page", "content")


def test_printing_gives_every_click_of_the_route_with_its_picture(ui):
    ui.open(view="lesson", page=3, route="10").press("Control+p")
    clicks = sum(len(page["stops"]) for page in PAGES if "10" in page["minutes"])
    for part in ".stage > *", ".claim":
        expect(ui.page.locator(f".handout article {part}")).to_have_count(clicks)
    expect(ui.page.locator(".handout [data-page=read] math").first).to_contain_text("∑")
    assert ui.page.pdf().count(b"/Type /Page\n") == -(-clicks // 2)
