"""Names, flags and routes of every release are all still there. Optional additions are welcome."""

import json
import pkgutil

import pytest

from tests.compatibility.release import RELEASES, releases_with
from tests.compatibility.surface import REQUIRED, commands, members, parameters, routes
from tests.support.machines import ROOT

BY_POSITION = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}
BY_NAME = {"KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"}


def broken_calls(old, new):
    """Why a call that fitted the old parameters might not mean the same to the new ones."""
    today = {name: (at, kind, default) for at, (name, kind, default) in enumerate(new)}
    for at, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR_"):
            if kind not in [kind for _, kind, _ in new]:
                yield f"no longer takes *{name}"
        elif name not in today:
            yield f"lost {name}"
        else:
            new_at, new_kind, new_default = today[name]
            if kind in BY_POSITION and (new_at != at or new_kind not in BY_POSITION):
                yield f"moved {name}"
            if kind in BY_NAME and new_kind not in BY_NAME:
                yield f"no longer takes {name} by name"
            if default not in (REQUIRED, new_default):
                yield f"changed the default of {name} from {default} to {new_default}"
    for name in today.keys() - {name for name, _, _ in old}:
        if today[name][2] == REQUIRED:
            yield f"now requires {name}"


def broken_uses(name, old):
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        yield f"cannot be imported: {error}"
        return
    if "parameters" in old:
        yield from broken_calls(old["parameters"], parameters(value))
    today = members(value) if old.get("members") else {}
    for member, taken in old.get("members", {}).items():
        if member not in today or (taken is None) != (today[member] is None):
            yield f"lost .{member}"
        elif taken is not None:
            yield from (f".{member} {fault}" for fault in broken_calls(taken, today[member]))


@pytest.mark.parametrize(
    ("function", "faults"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda a: 0, ["lost b"]),
        (lambda a, c=2, b=1: 0, ["moved b"]),
        (lambda a, b=2: 0, ["changed the default of b from 1 to 2"]),
        (lambda a, b=1, *, c: 0, ["now requires c"]),
        (lambda a, /, b=1: 0, ["no longer takes a by name"]),
    ],
)
def test_the_check_tells_a_break_from_an_addition(function, faults):
    assert list(broken_calls(parameters(lambda a, b=1: 0), parameters(function))) == faults


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_python_name_is_where_it_was_and_takes_the_same_calls(release):
    released = release.recorded("python").items()
    faults = [f"{name} {fault}" for name, old in released for fault in broken_uses(name, old)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("release", "command"),
    [(release, command) for release in RELEASES for command in release.recorded("commands")],
    ids=str,
)
def test_a_command_takes_its_flags(release, command):
    old, new = release.recorded("commands")[command], commands()[command]
    assert old.keys() - new.keys() == set()
    for flag, was in old.items():
        assert new[flag]["is_flag"] == was["is_flag"], flag
        assert was["required"] or new[flag]["default"] == was["default"], flag
        assert not new[flag]["choices"] or set(was["choices"]) <= set(new[flag]["choices"]), flag
    required = [flag for flag in new if new[flag]["required"]]
    assert [flag for flag in required if not old.get(flag, {}).get("required")] == []


def broken_requests(old, new):
    for field, was in old.items():
        if field not in new:
            yield f"lost {field}"
        elif refused := set(was["accepts"]) - set(new[field]["accepts"]):
            yield f"{field} no longer accepts {refused}"
    for field, now in new.items():
        parent = field.rpartition(".")[0]
        was_required = old.get(field, {}).get("required")
        if now["required"] and not was_required and (not parent or parent in old):
            yield f"now requires {field}"


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_route_takes_and_gives_its_fields(client, release):
    released, today = release.recorded("routes"), routes(client.get("/openapi.json").json())
    assert released.keys() - today.keys() == set()
    faults = []
    for route, old in released.items():
        new = today[route]
        faults += [f"{route} {fault}" for fault in broken_requests(old["request"], new["request"])]
        faults += [f"{route} lost {field}" for field in old["reply"] if field not in new["reply"]]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("release", releases_with("lesson"), ids=str)
def test_a_link_to_a_lesson_page_finds_it_by_number_and_by_name(release):
    pages = json.loads((ROOT / "frontend" / "data" / "lesson.json").read_bytes())
    by_name = {page["id"]: (page, 0) for page in pages}
    by_number = {str(n): (page, 0) for n, page in enumerate(pages, 1) if page["chapter"] == 1}
    moved = {name: (page, at) for page in pages for name, at in page.get("formerly", {}).items()}
    found = (by_name | by_number | moved).__getitem__
    for name, was in release.recorded("lesson").items():
        page, first = found(str(was["number"]))
        assert (page, first) == found(name)
        assert len(page["stops"]) - first >= was["stops"], name
