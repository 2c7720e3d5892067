"""`ntm-viz check` and `ntm-viz view`."""

import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ntm_viz.cli.common import plain_errors, say
from ntm_viz.cli.serve import _listen

TraceFile = Annotated[
    Path, typer.Argument(help="JSON or safetensors, from ntm_viz.Recorder or from /run.")
]


def check(
    file: TraceFile,
    allow_conventions: Annotated[
        bool,
        typer.Option("--allow-conventions", help="Exit with 0 if every finding is a convention."),
    ] = False,
) -> None:
    """Check any NTM's trace against the paper's equations. Exits with 1 if it differs."""
    from ntm_viz.checking.diagnosis import diagnose
    from ntm_viz.checking.files import read_file

    with plain_errors():
        diagnosis = diagnose(read_file(file))
    conventions = [each for each in diagnosis.findings if each.is_convention]
    problems = [each for each in diagnosis.findings if not each.is_convention]
    for finding in problems:
        typer.echo(str(finding))
    if conventions:
        typer.echo("\n" * bool(problems) + "Conventions, which a correct NTM may follow:")
        for finding in conventions:
            typer.echo(str(finding))
    if problems:
        raise typer.Exit(1)
    verdict = f"all {diagnosis.recording.steps} steps follow equations 2 to 9."
    if not conventions:
        typer.echo(f"No findings: {verdict}")
        return
    typer.echo(f"\nNo bugs: apart from these conventions, {verdict}")
    if not allow_conventions:
        typer.echo("Add --allow-conventions to exit with 0.")
        raise typer.Exit(1)


def view(
    file: TraceFile,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page once it is ready.")] = True,
) -> None:
    """Show any NTM's trace on the page, with the steps that differ from the paper marked."""
    from ntm_viz.checking.files import read_file

    with plain_errors():
        trace = read_file(file)
    show_trace(trace, port=port, browser=browser)


def show_trace(trace: dict[str, Any], *, port: int = 0, browser: bool = True) -> None:
    """Serve the page on loopback, opened at this trace, until Ctrl-C."""
    from ntm_viz.checking.display import for_page

    with plain_errors():
        content = for_page(trace)
    _serve_trace(content, port, browser, lambda url: f"Ready at {url} (Ctrl-C stops it).")


def _serve_trace(content: bytes, port: int, browser: bool, ready: Callable[[str], str]) -> None:
    from ntm_viz.api.app import create_app
    from ntm_viz.api.server import Server

    listener = _listen("127.0.0.1", port)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/#trace=viewed"
    app = create_app(allow_training=True)
    app.state.viewed_trace = content

    def announce() -> None:
        say(ready(url))
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with suppress(KeyboardInterrupt):
        Server(app, announce).run([listener])
