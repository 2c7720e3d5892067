"""The lesson's stops as the page reads them, and the runs that they show."""

from ntm_viz import load
from ntm_viz.publishing.lesson import pages, requests_of
from tests.support.machines import ROOT

DATA = ROOT / "frontend" / "data"
PAGES = pages()


def number_of(name):
    return next(number for number, page in enumerate(PAGES, 1) if page["id"] == name)


def place(ui):
    slide = ui.page.locator(".slide").evaluate("slide => ({...slide.dataset})")
    return slide["page"], int(slide["stop"])


class Shown:
    """One stop's run, with `beside` for those that it is drawn with."""

    def __init__(self, stop, client):
        scene, self.client = stop["scene"], client
        self.stop, self.step, self.model = stop, scene.get("step"), load(scene["model"])
        self.base, shown, beside = requests_of(stop, lambda name: load(name).model)
        self.trace, self.beside = _run(shown), [_run(other) for other in beside]

    def __getattr__(self, name):
        return getattr(self.trace, name)

    @property
    def card(self):
        return self.model.model.card


def _run(request):
    return load(request["model"]).run(**{k: v for k, v in request.items() if k != "model"})
