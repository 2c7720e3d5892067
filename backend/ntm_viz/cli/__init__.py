"""The command line. Each command imports torch only when it runs, so `--help` is quick."""

import sys

import typer

from ntm_viz.cli.check import check, view
from ntm_viz.cli.exercises import exercises
from ntm_viz.cli.learn import learn
from ntm_viz.cli.publish import publish
from ntm_viz.cli.run import run
from ntm_viz.cli.serve import serve
from ntm_viz.cli.train import evaluate, train

app = typer.Typer(
    help="Watch, probe and train Neural Turing Machines. With no command, it serves the page.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, publish, run, train, learn, evaluate, check, view, exercises):
    app.command()(command)


def main() -> None:
    """The `ntm-viz` program."""
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    app(arguments, prog_name="ntm-viz")
