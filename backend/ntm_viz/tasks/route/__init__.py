"""Route: see a map's one-way links, then a start and a goal; think, and name a shortest route.

A → B, B → C, B → D, D → E; from A to E    ->    A, B, D, E
"""

import unicodedata
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.random import Generator
from pydantic import Field

from ntm_viz.arrays import Float32Array
from ntm_viz.errors import Refusal
from ntm_viz.messages import MESSAGES
from ntm_viz.tasks.base import Episodes, Option, Problem, Trial
from ntm_viz.tasks.registry import registered
from ntm_viz.tasks.route.episodes import MARKS, episodes
from ntm_viz.tasks.route.maps import (
    MAX_HOPS,
    STATIONS,
    UNREACHABLE,
    Maps,
    adjacency,
    distances,
    draw_maps,
)
from ntm_viz.tasks.route.reading import read_map
from ntm_viz.tasks.symbols import SymbolTask

MAX_LINKS, MAX_NAME_CHARACTERS = 20, 40
THINKING_STEPS, MAX_THINKING_STEPS = MAX_HOPS, 5
SCORED_LOOPS = 3
DRAWN_NAMES = "ABCDEFGHJKLMNPQR"

MESSAGES.update(
    goal_unreachable="{goal} cannot be reached from {start}: links go one way, and none leads "
    "there. Add a link, or choose another goal.",
    route_too_long="The shortest route from {start} to {goal} has {hops} links, and the limit is "
    "{limit}. Choose a nearer goal.",
    nowhere_to_go="No link leaves {start}. Choose another start.",
    start_is_goal="{start} is both the start and the goal. Choose another goal.",
    no_such_station="'{found}' is not on the map. Its stations are {known}.",
    too_many_stations="The map has {found} stations, and the limit is {limit}.",
    station_unnamed="Give each station a name.",
    link_to_itself="A link leads from {station} to itself. Join two different stations.",
    unfinished_link="Line {line}: '{found}' is not a whole link. Write it as in: Bank -> Angel",
    two_questions="Both {first} and {second} are given for one end of the route. Ask for one "
    "route, and write links with arrows, as in: Bank -> Angel",
)

Station = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS)]
Link = Annotated[list[Station], Field(min_length=2, max_length=2)]


class RouteProblem(Problem):
    """Give `links`, `start` and `goal`; or `length`: how many links."""

    length: int | None = Field(None, ge=1, le=MAX_LINKS, description="Draw this many links.")
    loops: int | None = Field(
        None, ge=0, le=MAX_LINKS, description="How many of the drawn links close a loop."
    )
    links: list[Link] | None = Field(None, min_length=1, max_length=MAX_LINKS, fail_fast=True)
    start: Station | None = Field(None, description="Default: where the first link begins.")
    goal: Station | None = Field(None, description="Default: the farthest station within reach.")
    thinking_steps: int = Field(THINKING_STEPS, ge=0, le=MAX_THINKING_STEPS)


def stations_of(links: list[list[str]]) -> list[str]:
    """A station's channel is its place in this list, which is the order of first mention."""
    return list(dict.fromkeys(name for link in links for name in link))


def _numbered(links: list[list[str]]) -> Any:
    return np.array([[[*map(stations_of(links).index, link)] for link in links]])


@registered
class Route(SymbolTask[RouteProblem]):
    """A small form of the DNC paper's shortest paths."""

    name = "route"
    description = "find a shortest route on a map"
    input_marks = MARKS
    vector_width = 2 * STATIONS
    input_size = 2 * STATIONS + len(MARKS)
    output_size = STATIONS
    symbols_a_step = 2
    answer_channels = slice(0, 0)  # A station of the route rests on many links.
    training_lengths = range(1, 13)
    editor_lengths = (1, MAX_LINKS)
    example_length = 8
    options = (Option("thinking_steps", 0, MAX_THINKING_STEPS, THINKING_STEPS),)
    trials = (
        Trial(10, 1000, options={"loops": 0}),
        Trial(10, 1000, options={"loops": SCORED_LOOPS}),
        Trial(20, 1000, options={"loops": 2 * SCORED_LOOPS}),
    )
    sweep = (2, 4, 6, 8, 10, 12, 14, 16, 18, 20)
    sweep_options: ClassVar[dict[str, int]] = {"loops": SCORED_LOOPS}
    problem_type = RouteProblem
    line_example = "Bank -> Angel"

    def draw(self, rng: Generator, length: int, count: int, **options: int) -> Episodes:
        maps = draw_maps(rng, count, length, options.get("loops", 0))
        return episodes(maps, options.get("thinking_steps", THINKING_STEPS))

    def draw_for_training(self, rng: Generator, length: int, count: int) -> Episodes:
        """Up to half of a map's links close a loop, and half of the maps are untidy."""
        loops = np.maximum(0, rng.integers(-1, length // 2 + 1, size=count))
        return episodes(draw_maps(rng, count, length, loops, rng.random(count) < 0.5), MAX_HOPS)

    def nearest_length(self, length: int) -> int:
        return min(length, MAX_LINKS)

    def spell_out(self, problem: RouteProblem, rng: Generator) -> dict[str, Any]:
        problem.check_one_of("links")
        if problem.links is None:
            loops = 1 if problem.loops is None else problem.loops
            maps = draw_maps(rng, 1, problem.length or self.example_length, loops)
            names = dict(zip(np.unique(maps.links).tolist(), DRAWN_NAMES, strict=False))
            links = [[names[station] for station in link] for link in maps.links[0].tolist()]
            is_open = problem.start is None and problem.goal is None
            start = names[maps.starts[0]] if is_open else problem.start
            goal = names[maps.goals[0]] if is_open else problem.goal
        elif problem.loops is None:
            links, start, goal = _tidied(problem.links), problem.start, problem.goal
        else:
            raise Refusal("either_or", "problem.loops", first="links", second="loops")
        asked = _question(links, start, goal)
        return {"links": links, **asked, "thinking_steps": problem.thinking_steps}

    def encode(self, problem: dict[str, Any]) -> Episodes:
        stations = stations_of(problem["links"])
        start, goal = (np.array([stations.index(problem[end])]) for end in ("start", "goal"))
        return episodes(Maps(_numbered(problem["links"]), start, goal), problem["thinking_steps"])

    def read_answer(self, problem: dict[str, Any], outputs: Float32Array) -> list[str]:
        """The likeliest station at each step, up to the goal. One that is not on the map is "?"."""
        names = self.symbol_names(problem)[1]
        said = [names[station] for station in outputs.argmax(1)]
        return said[: [*said, problem["goal"]].index(problem["goal"]) + 1]

    def symbol_names(self, problem: dict[str, Any] | None) -> tuple[list[str], list[str]]:
        names = [*stations_of(problem["links"]), *"?" * STATIONS] if problem else [*DRAWN_NAMES]
        return 2 * names[:STATIONS], names[:STATIONS]

    def last_symbol(self, problem: dict[str, Any]) -> int:
        return stations_of(problem["links"]).index(problem["goal"])

    def _read_lines(self, text: Any) -> dict[str, Any]:
        return read_map(text)

    @property
    def chance(self) -> float:
        return 1 / STATIONS


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _tidied(given: list[list[str]]) -> list[list[str]]:
    """Names that differ only in case or spacing are one station, and a link counts once."""
    spellings: dict[str, str] = {}
    links: list[list[str]] = []
    for at, ends in enumerate(given):
        link = [spellings.setdefault(_plain(end).casefold(), _plain(end)) for end in ends]
        if not all(name and name.isprintable() for name in link):
            raise Refusal("station_unnamed", f"problem.links.{at}")
        if link[0] == link[1]:
            raise Refusal("link_to_itself", f"problem.links.{at}", station=link[0])
        links += [link] * (link not in links)
    if len(spellings) > STATIONS:
        raise Refusal("too_many_stations", "problem.links", found=len(spellings), limit=STATIONS)
    return links


def _question(links: list[list[str]], start: str | None, goal: str | None) -> dict[str, str]:
    """The start and the goal as the map spells them. The route must exist, and be short enough."""
    stations = stations_of(links)

    def number(name: str, field: str) -> int:
        folded = [station.casefold() for station in stations]
        if _plain(name).casefold() not in folded:
            raise Refusal("no_such_station", field, found=name, known=", ".join(stations))
        return folded.index(_plain(name).casefold())

    first = 0 if start is None else number(start, "problem.start")
    apart = distances(adjacency(_numbered(links)))[0, first]
    farthest = int(np.where(apart <= MAX_HOPS, apart, -1).argmax())
    last = farthest if goal is None else number(goal, "problem.goal")
    asked = {"start": stations[first], "goal": stations[last]}
    if first == last:
        code = "nowhere_to_go" if goal is None else "start_is_goal"
        raise Refusal(code, "problem.start" if goal is None else "problem.goal", **asked)
    if apart[last] == UNREACHABLE:
        raise Refusal("goal_unreachable", "problem.goal", **asked)
    if apart[last] > MAX_HOPS:
        hops = int(apart[last])
        raise Refusal("route_too_long", "problem.goal", **asked, hops=hops, limit=MAX_HOPS)
    return asked
