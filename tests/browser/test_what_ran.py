"""Explore shows what the server ran: its input, its answer and the changes that it applied."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.support.checks import eventually
from tests.support.machines import HARDER_TASKS
from tests.support.story import OVERFLOWING, SCROLLS, Story

# Only an NTM has a gamma. The first step of its read head is idle, so the answer stays readable.
GAMMA = {"kind": "gamma", "head": "read:0", "value": 2, "from": 0, "to": 0}
RECALL_ITEMS = "\n".join(f"{ord(letter) % 64:06b}" for letter in "foxbeeyakemu")
# For each task: what is typed, or pasted if it has lines; and what is then typed into memory.
INPUTS = {
    "copy": ("Hopper", "a"),
    "repeat-copy": ("Ada", "z"),
    "associative-recall": (RECALL_ITEMS, "q"),
    "ngrams": ("0011 0011 0011 0011", ""),
    "priority-sort": ("Grace", "z"),
    "addition": ("a=19, b=23", "1+1"),
    "path": ("A>B>C>A, start B, hops 3", "3>2"),
}
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def numbers(bits):
    return [int("".join(str(int(bit)) for bit in row), 2) for row in bits]


def written(problem):
    """A reply's problem, as Story's box should spell it."""
    match problem:
        case {"items": items}:
            return " ".join("".join(chr(64 + int(bits, 2)) for bits in item) for item in items)
        case {"sequence": vectors}:
            return bytes(int(bits, 2) for bits in vectors).decode()
        case {"a": a, "b": b}:
            return f"{a} + {b}"
        case {"edges": edges}:
            return "→".join(str(node) for node in [edges[0][0], *(to for _, to in edges)])
    return problem["bits"]


class Watcher:
    """Holds the screen to the server's reply to the last run that the page asked for."""

    def __init__(self, ui):
        self.ui, self.page, self.story, self.requests = ui, ui.page, Story(ui), []
        self.page.on("request", lambda sent: "/run?" in sent.url and self.requests.append(sent))

    def reply(self):
        body = self.requests[-1].post_data_json | {"fields": ["outputs", "scored", "targets"]}
        return self.page.request.post(f"{self.ui.url}/run", data=body).json()

    def check_story(self):
        page, reply = self.story.explained().page, self.reply()
        problem = reply["problem"]
        self.story.go(reply["total_steps"] - 1)
        assert self.story.box.input_value() == written(problem)
        for name in problem.keys() & {"query", "start"}:
            assert page.locator(f".story [name={name}]").input_value() == str(problem[name])
        self.check_changes(".story-changes li", reply)

        scored = np.array(reply["scored"], bool)
        answer = numbers(np.array(reply["outputs"])[scored] > 0.5)
        if "a" in problem:
            total = sum(digit << place for place, digit in enumerate(answer))
            expect(page.locator(".story")).to_contain_text(f"= {total}")
        elif "edges" in problem:
            walk = page.locator(".walk").first.locator("span").all_text_contents()
            assert walk == [str(node) for node in [problem["start"], *answer]]
        elif "bits" in problem:
            expect(page.locator(".story-verdict").first).to_contain_text(
                f"{reply['cost_bits']:.1f}"
            )
        else:
            parts = self.story.answer_box.locator("span")
            shown = parts.evaluate_all("(all) => all.map((e) => [e.textContent, e.className])")
            wanted = numbers(np.array(reply["targets"])[scored])
            codes = [code >> ("repeats" in problem) for code in answer]
            for (text, style), code, given, true in zip(shown, codes, answer, wanted, strict=True):
                assert ("mistaken" in style) == (given != true)
                assert not (text.isascii() and text.isalpha()) or ord(text) % 64 == code % 64
        return reply

    def check_changes(self, selector, reply):
        listed = self.page.locator(selector).all_inner_texts()
        claimed = [text for text in listed if not text.startswith("Not applied")]
        assert len(claimed) == len(reply["overrides"]) + len(reply["memory_edits"]), listed

    def check_details_and_figures(self, reply):
        ui, page = self.ui, self.page
        wrong, cost = reply["bit_errors"], reply["cost_bits"]
        guesses = "bits" in reply["problem"]
        ui.click("Details")
        score = f"model (thin) {cost:.1f} bits" if guesses else f"Output | {wrong} of "
        assert score in ui.words("tape")
        if "query" in reply["problem"]:
            query = page.get_by_role("spinbutton", name="Query").input_value()
            assert query == str(reply["problem"]["query"] + 1)
        applied = len(reply["overrides"]) + len(reply["memory_edits"])
        for name in page.get_by_role("button", name="Intervene").all_inner_texts():
            assert name == (f"Intervene ({applied})" if applied else "Intervene")
        assert page.get_by_text("No memory to show").is_visible() == (reply["kind"] == "lstm")
        ui.click("Figures")
        score = f"model costs {cost:.1f} bits" if guesses else f"output gets {wrong} of"
        expect(page.locator(".figure-caption")).to_contain_text(score)
        ui.click("Story")

    def edit_memory(self, text):
        """Returns whether this machine offers to change its memory."""
        invitation = self.page.get_by_role(
            "button", name=re.compile("^Change .* in memory|^Wipe a")
        )
        if not invitation.count():
            return False
        invitation.click()
        if self.page.locator(".story-editor input").is_visible():
            self.page.keyboard.type(text)
        if self.page.locator(".story-editor").is_visible():
            self.page.keyboard.press("Enter")
        return True


def check_layout(story, model):
    page = story.page
    assert (page.evaluate(SCROLLS), page.evaluate(OVERFLOWING)) == ([False, False], [])
    # test_successors.py holds the other machines' own pictures to their traces.
    if model["kind"] in ("ntm", "lstm"):
        heads = model["read_heads"] + model["write_heads"]
        assert page.locator(".story-controller i").count() == model["controller_size"]
        assert page.locator(".story-head:visible").count() == heads
        assert bool(story.program) == bool(heads)


def test_every_model_shows_its_reply_at_every_level(new_ui, subtests):
    watcher = Watcher(ui := new_ui(refusals=True))
    story, models = watcher.story.open(), ui.page.request.get(f"{ui.url}/models").json()
    assert {model["task"] for model in models} == INPUTS.keys() | set(HARDER_TASKS)
    for task, (text, edit) in INPUTS.items():
        own = [model for model in models if model["task"] == task]
        figure = "optimum" if task == "ngrams" else "answer"
        story.visit(model=own[-1]["id"], changes=[GAMMA], figure=figure)
        if "\n" in text:
            ui.page.evaluate(PASTE, text)
            expect(story.box).to_have_value("fox bee yak emu")
        else:
            story.box.fill(text)
            story.box.blur()
        for model in own:
            with subtests.test(model["id"]):
                ui.choose("Model", model["id"])
                story.explained()
                check_layout(story, model)
                # The edit of the model before has gone.
                assert "You put" not in ui.page.locator(".story-ask").inner_text()
                edited = watcher.edit_memory(edit)
                reply = watcher.check_story()
                assert reply["model"] == model["id"]
                assert bool(reply["memory_edits"]) >= edited
                watcher.check_details_and_figures(reply)
                for undo in ui.page.get_by_role("button", name=re.compile("^Undo.*wiped")).all():
                    undo.click()


def test_a_change_that_did_not_run_says_why(new_ui):
    put = {"kind": "put", "head": "all", "value": 90, "from": 6, "to": 6, "vector": "01100001"}
    changes = [put, GAMMA | {"from": 50, "to": 50}, GAMMA | {"from": 8, "to": 99}]
    story = Story(new_ui(refusals=True)).open(changes=changes)
    expect(story.page.locator(".story-changes li")).to_have_text(
        [
            "Not applied (no input to replace there): You put “a” in location 90",
            "Not applied (outside this run): Read head: γ 2.00, step 50",
            "Read head: γ 2.00, steps 8–12",
        ]
    )
    story.box.fill("Lovelace")
    expect(story.page.locator(".story-changes li")).to_have_count(2)

    text = ("We can only see a short distance ahead, but we can see plenty there. " * 3)[:140]
    story.visit(input={"text": text})
    expect(story.page.locator(".story-changes")).to_contain_text(
        "141 steps, but memory has only 128"
    )
    story.ui.click("Use 256 locations")
    assert story.answer == text
    expect(story.page.locator(".story-changes li")).to_have_text(["Memory of 256 locations"])


def test_typing_is_read_by_the_server_in_whatever_order_it_replies(new_ui):
    story, held = Story(ui := new_ui(refusals=True)).open(model="addition"), []
    ui.page.route("**/read", lambda route: held.append(route))
    for text in ("1 + 2", "1 + x", "0b101 + 3"):
        story.box.fill(text)
    eventually(lambda: ui.step == 0 and len(held) == 3)
    held.pop().continue_()
    expect(ui.settle().page.locator(".sum-decimals")).to_contain_text("= 8")
    for route in held:
        with ui.page.expect_response("**/read"):
            route.continue_()
    assert ui.trace()["problem"] == {"a": "5", "b": "3"}
    assert story.box.input_value() == "0b101 + 3"
    fault = ui.page.locator(".story .story-fault")
    expect(fault).to_be_empty()

    ui.page.unroute("**/read")
    for text, cause in {"1.5 + 2": "1.5", f"{2**120}+1": "121 binary"}.items():
        story.box.fill(text)
        story.box.press("Enter")
        expect(fault).to_contain_text(cause)
        assert ui.settle().page.locator(".story-box").input_value() == text

    story.visit(model="path-memnet").box.fill("1>2 hops 50")
    expect(fault).to_have_text("Hops must be from 1 to 20.")
    story.box.fill("Oslo > Rome > Bern > Oslo")
    expect(ui.page.locator(".story .shortfall")).to_contain_text("Oslo = 1, Rome = 2, Bern = 3")
    expect(ui.page.locator(".story [name=start]")).to_have_value("1")
    story.box.fill("1>2>3>1")
    ui.settle().click("Details")
    held.clear()
    ui.page.route("**/read", lambda route: held.append(route))
    ui.page.locator(".notation input").fill("4>5>4")
    ui.page.get_by_role("button", name="One more").click()
    eventually(lambda: ui.step == 0 and held)[0].continue_()
    edges = ui.settle().trace()["problem"]["edges"]
    assert (edges[:2], len(edges)) == ([[4, 5], [5, 4]], 3)
