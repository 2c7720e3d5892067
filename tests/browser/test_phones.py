"""Story and Your models at 390 by 720. The lesson is walked at that size in test_published.py."""

from playwright.sync_api import expect

from ntm_viz import load
from ntm_viz.model import save_model
from ntm_viz.tasks import TASKS
from tests.support.legibility import watched

PHONE = (390, 720)
OTHER_MACHINES = ("copy-dnc", "copy-transformer", "addition-neural-gpu", "copy-baseline")


def test_every_story_fits_with_its_sentence_over_one_row_of_controls(new_ui):
    ui, faults = watched(new_ui(PHONE, has_touch=True)).open(level="story"), {}

    def look():
        ui.page.evaluate("document.activeElement.blur()")
        ui.press("End")
        faults[ui.address.get("model")] = ui.page.evaluate("phoneFaults()")

    for task in TASKS:
        ui.choose("Task", task)
        look()
    for model in OTHER_MACHINES:
        ui.open(level="story", model=model, lang="zh-CN")
        look()
    assert {model: found for model, found in faults.items() if found} == {}
    assert len(faults) == len(TASKS) + len(OTHER_MACHINES)
    ui.open(level="story")
    expect(ui.page.get_by_role("heading", name="Neural Turing Machine")).to_be_in_viewport()
    ui.click("More about this run")
    expect(ui.page.locator(".story-program")).to_be_in_viewport()


def test_your_models_can_be_read(own_ui, own_folder):
    save_model(load("associative-recall").model, own_folder / "a-model-with-a-long-name")
    ui = own_ui(size=PHONE).open(view="train")
    ui.click("Your models")
    assert ui.page.locator(".own-models input").bounding_box()["width"] > 280
    for name in "Open", "Download", "Delete":
        expect(ui.page.locator(".own-models").get_by_text(name)).to_be_in_viewport(ratio=1)
