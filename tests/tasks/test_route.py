"""Routes: the maps, ties, the hints, and how people write a map."""

from itertools import pairwise

import numpy as np
import pytest

from ntm_viz.tasks import find_task
from ntm_viz.tasks.reader import read_text
from tests.support.checks import refused
from tests.support.routes import shortest_routes

TASK = find_task("route")
DIAMOND = {"links": [["A", "B"], ["A", "C"], ["B", "D"], ["C", "D"]], "start": "A", "goal": "D"}
TUBE = {
    "links": [["Green Park", "Bank"], ["Bank", "Saint-Michel"]],
    "start": "Green Park",
    "goal": "Saint-Michel",
}
LINE = {"links": [["A", "B"], ["B", "C"]], "start": "A", "goal": "C"}


@pytest.mark.parametrize("length", [1, 3, 10, 20])
def test_a_drawn_map_has_its_links_and_a_shortest_route(length):
    episodes = TASK.draw_for_training(np.random.default_rng(0), length, 100)
    for links, start, goal, targets in zip(*episodes.maps, episodes.targets, strict=True):
        assert len({(a, b) for a, b in links.tolist() if a != b}) == length
        route = targets[targets.any(1)].argmax(1).tolist()
        assert route in shortest_routes(links.tolist(), start, goal)


def test_a_map_without_loops_only_branches():
    for links in TASK.draw(np.random.default_rng(0), 10, 50, loops=0).maps.links:
        assert (len(set(links[:, 1])), len(np.unique(links))) == (10, 11)


@pytest.mark.parametrize(
    ("said", "is_right"), [("ABD", True), ("ACD", True), ("ADD", False), ("ABCD", False)]
)
def test_any_shortest_route_is_right(said, is_right):
    problem = TASK.resolve(DIAMOND)
    episodes = TASK.encode(problem)
    logits = np.zeros_like(episodes.targets)
    logits[0, 9 + np.arange(len(said)), ["ABCD".index(name) for name in said]] = 30
    assert (episodes.wrong(logits)[0] == 0) == (episodes.cost_bits(logits)[0] < 0.01) == is_right
    answer = TASK.read_answer(problem, logits[0, episodes.scored])
    assert answer == list(said[: said.index("D") + 1])


def test_the_hints_search_back_from_the_goal_and_are_never_scored():
    episodes = TASK.encode(TASK.resolve(DIAMOND))
    assert episodes.scored.tolist() == [False] * 9 + [True] * 5
    assert not episodes.targets[0, :9].any()
    hints = episodes.with_hints().targets[0, 5:9, :4]
    assert hints.tolist() == [[0, 0.5, 0.5, 0], [1, 0, 0, 0], [0] * 4, [0] * 4]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("A -> B -> C\nfrom A to C", LINE),
        ("from a to c; A→B, b→C", LINE),
        ("A>B B>C start A goal C", LINE),
        ("My map\r\n\r\nfrom,to\r\nA,B\r\nB,C\r\nstart,A\r\ngoal,C\r\n", LINE),
        ("A B\nB C\nA B\nStart: A\nGoal: C", LINE),
        ("digraph { A -> B; B -> C }\nstart = A, goal = C", LINE),
        ("从 A 到 C；A→B→C", LINE),
        ("Green Park -> Bank -> Saint-Michel\nFrom Green Park to Saint-Michel?", TUBE),
        ("Green Park,Bank\nBank,Saint-Michel\nstart: green park\ngoal: Saint-Michel", TUBE),
        ('from "Green Park" to "Saint-Michel"; "Green Park"→Bank→"Saint-Michel"', TUBE),
        (
            "西单 -> 东单\n从西单到东单怎么走？",
            {"links": [["西单", "东单"]], "start": "西单", "goal": "东单"},
        ),
        ("A <-> B", {"links": [["A", "B"], ["B", "A"]]}),
        ("1 > 2, 2 > 3", {"links": [["1", "2"], ["2", "3"]]}),
    ],
)
def test_a_map_as_people_write_it(text, problem):
    assert read_text(TASK, text).problem == problem


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (LINE | {"start": "C", "goal": "A"}, "goal_unreachable"),
        ({"links": [*map(list, pairwise("ABCDEF"))], "goal": "F"}, "route_too_long"),
        ({"links": [["A", str(n)] for n in range(16)]}, "too_many_stations"),
        ({"links": [["A", "B"]] * 21}, "too_many_entries"),
        (LINE | {"goal": "Z"}, "no_such_station"),
        (LINE | {"goal": "a"}, "start_is_goal"),
        ({"links": LINE["links"], "start": "C"}, "nowhere_to_go"),
        ({"links": [["A", "a"]]}, "link_to_itself"),
        ({"links": [["A", " "]]}, "station_unnamed"),
        (LINE | {"loops": 1}, "either_or"),
    ],
)
def test_what_has_no_route_is_refused(problem, cause):
    with refused(cause):
        TASK.resolve(problem)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("A -> B\nB ->", "unfinished_link"), ("A>B>C\nfrom A to B\nfrom A to C", "two_questions")],
)
def test_an_unclear_map_is_refused(text, cause):
    with refused(cause):
        read_text(TASK, text)
