"""One published site for the whole suite, with a lecturer's own NTM in it."""

from filelock import FileLock
from typer.testing import CliRunner

from ntm_viz import load
from ntm_viz.cli import app
from ntm_viz.model import save_model

OWN = "my ntm #1"


def publish_once(host):
    folder, models = host / "courses" / "ntm", host.with_name("lecturers-models")
    with FileLock(host.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            for name in OWN, "private":
                save_model(load("copy").model, models / name)
            arguments = ["publish", str(folder), "--models", str(models), "--model", OWN]
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output
    return folder
