"""Stories, routes and multiplication, as a person types and changes them."""

import re

import pytest
from playwright.sync_api import expect

from ntm_viz import load
from ntm_viz.training.presets import RECIPES
from tests.support.machines import HARDER_TASKS
from tests.support.story import OVERFLOWING, SCROLLS, Story


def test_a_story_is_typed_in_either_language_and_its_hops_are_shown(new_ui):
    ui = new_ui(refusals=True)
    box = Story(ui.open(level="story", model="stories-memnet")).box
    box.fill("猫拿起了钥匙。猫去了厨房。狗去了花园。钥匙在哪里？")
    expect(ui.page.locator(".story-answer")).to_have_text("kitchen")
    ui.settle().click("Last step")
    chain = ui.page.locator(".stories-chain li")
    expect(chain.nth(1)).to_contain_text("The cat took the key.")
    expect(chain.nth(2)).to_contain_text("The cat went to the kitchen.")
    ui.click("中文")
    ui.page.reload()
    expect(ui.page.locator(".story-answer")).to_have_text("厨房")
    ui.page.locator(".story-box").fill("The zebra went to the garden. Where is the cat?")
    for word in "没有“zebra”", "cat, dog, fox":
        expect(ui.page.get_by_role("alert")).to_contain_text(word)


def test_a_route_needs_its_notes_and_an_unreachable_goal_is_named(ui):
    ui.open(level="story", model="route-dnc").click("Last step")
    verdict = ui.page.locator(".story-verdict").first
    expect(verdict).to_contain_text("right")
    expect(ui.page.locator(".route-aside")).to_contain_text("Training told it what to name")
    ui.click("Wipe its notes")
    expect(ui.page).to_have_url(re.compile("notes"))
    ui.page.reload()
    expect(verdict).to_contain_text("wrong")
    ui.settle().click("Wipe its notes")
    Story(ui).box.fill("from Bank to Angel; Bank > Oval > Angel, Bank > Soho")
    expect(ui.page.locator(".story-answer")).to_have_text("Bank → Oval → Angel")
    ui.settle().choose("From", "Soho")
    expect(ui.page.locator(".route")).to_contain_text("Angel cannot be reached from Soho.")


def test_a_product_is_entered_and_shown_in_decimal(ui):
    Story(ui.open(level="story", model="multiplication-neural-gpu")).box.fill("123,456 x 789")
    expect(ui.page.locator(".story-answer")).to_have_text(str(123_456 * 789))
    expect(ui.page.locator(".gpu-spread canvas")).to_be_visible()


@pytest.mark.parametrize("task", HARDER_TASKS)
def test_every_model_shows_its_own_answer_at_every_level_and_in_the_export(ui, task):
    problem = {"length": 8, "seed": 3}
    for model in sorted(name for name, recipe in RECIPES.items() if recipe.task == task):
        given = load(model).run(problem, fields=[]).answer
        text = " → ".join(given) if task == "route" else given
        ui.open(level="story", model=model, input=problem, step=999)
        expect(ui.page.locator(".story-answer")).to_have_text(text)
        assert (ui.page.evaluate(SCROLLS), ui.page.evaluate(OVERFLOWING)) == ([False, False], [])
        ui.click("Details")
        assert text in ui.words("tape")
        ui.click("Figures")
        expect(ui.page.locator(".figure-sheet .main-svg").first).to_be_visible()
    ui.click("Story")
    ui.open_export()
    expect(ui.page.locator(".story-answer")).to_have_text(text)
