"""Runs each `*.test.js` of this folder in Node, with a real server for those that connect."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_in_node(script, server, request):
    environment = os.environ | {"NTM_VIZ_URL": server.url}
    if script.name == "published.test.js":
        site = request.getfixturevalue("site")
        (static,) = (site.folder / "static").iterdir()
        environment["NTM_VIZ_SITE"] = f"{site.url}/static/{static.name}"
    command = ["node", "--test-reporter=spec", script]
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
