"""In the page, a task or a page is one folder and one entry in a list. See tests/extending/page."""

import shutil

from playwright.sync_api import expect

from ntm_viz.model import save_model
from ntm_viz.page import frontend_folder
from ntm_viz.training.loop import untrained_model
from ntm_viz.training.presets import find_recipe
from tests.extending.test_additions import HERE, TASK_FILE


def add_to_list(script, import_line, opening, entry):
    source = script.read_text("utf-8")
    script.write_text(f"{import_line}\n{source.replace(opening, opening + entry)}", "utf-8")


def test_a_folder_and_an_entry_are_enough(own_tasks, own_ui, own_folder, tmp_path, monkeypatch):
    frontend = shutil.copytree(frontend_folder(), tmp_path / "frontend")
    scripts = shutil.copytree(HERE / "page", frontend / "js", dirs_exist_ok=True)
    task_import = 'import { reverse } from "ntm/tasks/reverse/index.js";'
    add_to_list(scripts / "catalogue.js", task_import, "registerTasks([", "reverse, ")
    page_import = 'import { counter, counterPage } from "ntm/pages/counter/index.js";'
    add_to_list(scripts / "tabs.js", page_import, "lessonPage],", "[counter, counterPage],")
    monkeypatch.setattr("ntm_viz.page.files", lambda _: frontend)
    exec(TASK_FILE, {})
    save_model(untrained_model(find_recipe("reverse")), own_folder / "mine")

    ui = own_ui().open(model="mine", step=0)
    ui.enter("Letters", 2)
    ui.click("Clear")
    assert ui.trace()["problem"]["sequence"] == [f"{ord('a'):08b}"] * 2
    ui.click("Story")
    expect(ui.page.get_by_text("The last of 2 comes out first.")).to_have_css(
        "font-style", "italic"
    )
    ui.click("Counter")
    ui.click("0")
    ui.click("中文")
    assert ui.address == {"view": "counter", "clicks": "1", "lang": "zh-CN"}
    ui.page.reload()
    expect(ui.page.locator("main")).to_have_text("1")
