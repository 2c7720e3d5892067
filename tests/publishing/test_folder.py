"""`ntm-viz publish` writes over an earlier site, and over nothing else."""

import pytest
from typer.testing import CliRunner

from ntm_viz.cli import app
from ntm_viz.publishing.folder import LIST, write_site

EARLIER = {"index.html": b"old", "static/a/page.js": b"old"}


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_an_earlier_site_is_replaced_whole(tmp_path):
    write_site(tmp_path, EARLIER)
    write_site(tmp_path, {"index.html": b"new", "static/b/page.js": b"new"})
    assert contents(tmp_path).keys() == {LIST, "index.html", "static/b/page.js"}
    assert [path.name for path in (tmp_path / "static").iterdir()] == ["b"]


@pytest.mark.parametrize(
    ("earlier", "mine"), [({}, "index.html"), (EARLIER, "notes.txt"), (EARLIER, "static/a/mine.js")]
)
def test_any_other_file_is_named_and_kept(tmp_path, earlier, mine):
    if earlier:
        write_site(tmp_path, earlier)
    (tmp_path / mine).write_bytes(b"mine")
    before = contents(tmp_path)
    result = CliRunner().invoke(app, ["publish", str(tmp_path)])
    assert (result.exit_code, mine in result.output, contents(tmp_path)) == (1, True, before)


def test_an_unknown_model_leaves_the_earlier_site(tmp_path):
    write_site(tmp_path / "site", EARLIER)
    result = CliRunner().invoke(app, ["publish", str(tmp_path / "site"), "--model", "nothing"])
    assert (result.exit_code, "There is no model 'nothing'" in result.output) == (1, True)
    assert EARLIER.items() <= contents(tmp_path / "site").items()
