"""Frame rate and edit latency in headless Chromium: `python -m benchmarks.browser`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from playwright.sync_api import Browser, Page

from benchmarks.against_release import unpack
from benchmarks.harness import RunningServer, chromium, running_server, settle

LENGTHS = (20, 120, 500)
ROUNDS = 3
EDITS = 30
LONGEST_TEXT = 200
"""Story's box takes no more."""
FRAMES_A_SECOND = """async seconds => {
    let frames = 0;
    const started = performance.now();
    for (; performance.now() - started < 1000 * seconds; frames++)
        await new Promise(requestAnimationFrame);
    return frames / seconds;
}"""
# From the user's event until the frame after the one that drew the server's answer.
WATCH_LATENCY = """() => {
    const view = document.querySelector(".explore");
    let began;
    for (const type of ["pointerdown", "input"])
        addEventListener(type, (event) => (began = event.timeStamp), true);
    window.latencies = [];
    new MutationObserver((changes) => {
        if (view.ariaBusy === "false" && changes.some((change) => change.oldValue === "true"))
            requestAnimationFrame(() => latencies.push(performance.now() - began));
    }).observe(view, { attributeFilter: ["aria-busy"], attributeOldValue: true });
}"""


def frame_rate(page: Page, speed: str) -> float:
    page.get_by_role("combobox", name="Speed").select_option(speed)
    page.get_by_role("button", name="Play", exact=True).click()
    rate: float = page.evaluate(FRAMES_A_SECOND, 5)
    page.get_by_role("button", name="Pause").click()
    return rate


def median_latency(page: Page) -> float:
    times: list[float] = page.evaluate("latencies.splice(0)")
    assert len(times) == EDITS, len(times)
    return median(times)


def edit_latency(page: Page) -> float:
    page.get_by_role("slider", name="Time step").fill("3")
    settle(page)
    column = page.locator("[data-panel=tape] .cursor > div").first.bounding_box()
    assert column
    for _ in range(EDITS):
        page.mouse.click(column["x"] + column["width"] / 2, column["y"] + 3)
        settle(page)
    return median_latency(page)


def slider_latency(page: Page) -> float:
    page.get_by_role("button", name="Intervene").click()
    for move in range(EDITS):
        page.get_by_role("slider", name="γ").fill(f"{0.11 + move / 50:.2f}")
        settle(page)
    return median_latency(page)


def typing_latency(page: Page, length: int) -> float:
    """Each key replaces the last letter, so the length stays."""
    box = page.locator(".story-box")
    box.fill(("Turing " * length)[:length])
    settle(page)
    page.locator(".story-learned:not(.waiting)").wait_for(state="attached")
    page.evaluate("latencies.length = 0")
    for key in range(EDITS):
        box.evaluate("(box, end) => box.setSelectionRange(end - 1, end)", length)
        page.keyboard.press("abc"[key % 3])
        settle(page)
    return median_latency(page)


def loop(page: Page, minutes: int) -> None:
    session = page.context.new_cdp_session(page)
    page.get_by_role("button", name="Play", exact=True).click()
    for minute in range(1, minutes + 1):
        rate = page.evaluate(FRAMES_A_SECOND, 60)
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
        print(f"minute {minute}: {rate:.0f} frames a second, heap {heap:.2f} MB")


def opened(browser: Browser, url: str, length: int, level: str = "details") -> Page:
    page = browser.new_page(viewport={"width": 1920, "height": 1080}, locale="en")
    page.goto(f'{url}/#level={level}&step=0&input={{"length":{length}}}')
    settle(page)
    if level == "story":
        page.locator(".story-program li").first.wait_for(timeout=120_000)
    page.evaluate(WATCH_LATENCY)
    return page


@contextmanager
def server_of(commit: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, Path(folder))
        with running_server(env=os.environ | {"PYTHONPATH": f"{folder}/backend"}) as server:
            wait_for_kernels(server)
            yield server.url


def wait_for_kernels(server: RunningServer) -> None:
    """Until they are compiled, a far slower engine answers."""
    while json.load(urlopen(f"{server.url}/health"))["engine"] != "fused":
        time.sleep(1)


@contextmanager
def published_site() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "ntm_viz", "publish", folder], check=True)
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{host.server_port}"
            host.shutdown()


def compare_keys(other: str, rounds: int) -> None:
    """The two take turns. A figure is the median of the rounds' medians."""
    rival = published_site() if other == "published" else server_of(other)
    with rival as url, running_server() as server, chromium() as browser:
        wait_for_kernels(server)

        def latency(url: str, length: int) -> float:
            with opened(browser, url, length, "story") as page:
                return typing_latency(page, length)

        for length in (min(each, LONGEST_TEXT) for each in LENGTHS):
            pairs = [(latency(url, length), latency(server.url, length)) for _ in range(rounds)]
            theirs, ours = map(median, zip(*pairs, strict=True))
            print(
                f"A key in Story at length {length}: {theirs:.0f} ms in {other}, "
                f"{ours:.0f} ms on this tree's server, ratio {ours / theirs:.2f}"
            )


def measure_all(minutes: int) -> None:
    with running_server() as server, chromium() as browser:
        for length in LENGTHS:
            with opened(browser, server.url, length) as page:
                print(
                    f"length {length}: {frame_rate(page, '1'):.0f} frames a second at 1×, "
                    f"{frame_rate(page, '4'):.0f} at 4×; edit {edit_latency(page):.0f} ms, "
                    f"slider {slider_latency(page):.0f} ms"
                )
            with opened(browser, server.url, length, "story") as page:
                typed = min(length, LONGEST_TEXT)
                print(
                    f"  Story: {frame_rate(page, '1'):.0f} frames a second at 1×, "
                    f"{frame_rate(page, '4'):.0f} at 4×; "
                    f"typing at length {typed}, {typing_latency(page, typed):.0f} ms"
                )
        loop(opened(browser, server.url, LENGTHS[0]), minutes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="?", type=int, default=0, help="of looping at the end")
    parser.add_argument(
        "--against", metavar="COMMIT", help="or `published`: time only a key in Story, in both"
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="with --against")
    arguments = parser.parse_args()
    if arguments.against:
        compare_keys(arguments.against, arguments.rounds)
    else:
        measure_all(arguments.minutes)
