"""A graph's edges: as chains of arrows, or as a table whose rows each hold one edge."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ntm_viz.errors import Refusal
from ntm_viz.tasks.base import Task
from ntm_viz.tasks.reader import _edge_table as table
from ntm_viz.tasks.reader._edge_table import NAME, delimiters, names_columns
from ntm_viz.tasks.reader.lines import Line
from ntm_viz.tasks.reader.notation import MISSING_VALUE
from ntm_viz.tasks.reader.statements import _cells, _is_prose, _Row, _Statements

ARROW = r"(?<![-=])[-=]*+[>》〉→⇒➔⟶]|-++|(?<![^\W\d])(?i:to)(?![^\W\d])|到|:"
_SETTING_NAME = "start|起点|hops|跳数|步数"
_LINK = r"(?: (?:node|at|from)\b|为|是)?[ :=]*+"
SETTING = re.compile(rf"(?<![a-z])({_SETTING_NAME})(?![a-z_]){_LINK}(-?[\w.]++)", re.I)
_START_IN_CHINESE = re.compile(r"从 ?(?:节点)? ?(\w{1,40}?) ?(?:开始|出发)")
SETTINGS = {"起点": "start", "跳数": "hops", "步数": "hops"}
_ARROW = re.compile(rf" ?(?:{ARROW}) ?")
_SETTING_ROW = re.compile(rf"^({_SETTING_NAME})[,;\t](?=[^,;\t]++[,;\t]*+$)", re.I)
_PAIR = re.compile(r"[\[(] ?(\w++) ?, ?(\w++) ?[\])]")
_DELIMITER = re.compile(r"[,;\t|]")
_BRACKET = re.compile(r"[\[\](){}]")
_QUOTED = re.compile(r"""(["'])((?!start |hops )[^\W\d][\w ]{0,39}+)\1""", re.I)
# What Graphviz, Mermaid, networkx, Python and numbered lists write around the edges.
_SYNTAX = re.compile(
    r"""^\t*+(?:strict\ )?(?:di)?graph\b[\w\ "]*+\{ | ^(?:graph|flowchart)\ [A-Z]{2}\b
    | (?:^|(?<=[;{]))[\t\ ]*+(?:\w++\ ?\[\w++\ ?=[^\[\]]*+\] | (?!(?i:start|hops)|起点|跳数|步数)
        [^\W\d]++\ ?=(?:\ ?(?=[\[({])|(?!>)[^;>{]*+(?:;|$)))
    | \[\ ?\w++\ ?=[^\[\]]*+\] | (?<!^)\{(?:["'][a-z]++["']:[^{}]*+)?\} | (?<=>)\|[^|]*+\|
    | (?<=\w)\[[^\W\d][^\[\]]*+\]
    | ^(?:\d++[.):]\ |-\ |(?i:edges|graph|path):)(?=.*[>→]) | ^\w++:\ ?(?:\[\])?,?$""",
    re.VERBOSE,
)


def read_graph(text: _Statements, nodes: int) -> dict[str, Any]:
    """`nodes` is how many there may be. Named ones get numbers, which go into `text.names`."""
    return _problem(text, *read_chains(text), nodes)


def read_chains(text: _Statements) -> tuple[list[_Row], dict[str, tuple[Line, str]]]:
    """Each chain of nodes as it was written, and the settings."""
    reader = _GraphReader(text)
    for line in text.lines:
        reader.take(line)
    edges = []
    if reader.rows:
        heading = table.unless_title(reader.heading, reader.rows)
        if not (heading and names_columns(heading[1])):
            table.refuse_counts(text, sorted(reader.rows + reader.chains, key=_line_number))
        edges = table.edges_in_table(text, heading, reader.rows)
    return sorted(reader.chains + edges, key=_line_number), reader.settings


def _line_number(row: _Row) -> int:
    return row[0].number


class _GraphReader:
    """Sorts lines into settings, chains, a table's rows, its heading, and text to skip."""

    def __init__(self, text: _Statements) -> None:
        self.text = text
        self.settings: dict[str, tuple[Line, str]] = {}
        self.chains: list[_Row] = []
        self.rows: list[_Row] = []
        self.heading: _Row | None = None
        # NumPy writes a table's header as a comment.
        for comment in text.skipped:
            is_above = text.lines and comment.line < text.lines[0].number
            if is_above and names_columns(cells := _cells(comment.text.lstrip("#%/ "))):
                self.heading = Line(comment.line, comment.text), cells
        lines = [line.text for line in text.lines]
        self._is_numbered = any(re.match(r"\W*+\d++(?![.)] )", line) for line in lines)
        self._mentions = Counter(word for line in lines for word in set(re.findall(r"\w+", line)))

    def take(self, line: Line) -> None:
        body = _without_syntax(self.text, line)
        cells, has_data = _cells(body), bool(self.chains or self.rows)
        if not has_data and names_columns(cells):
            self.heading = line, cells
            self.text.skip(line, "heading")
            return
        # Among numbered nodes, "Start here" is a title and not a setting.
        if not self._is_numbered or re.search(r"\d", body) or has_data:
            body = _START_IN_CHINESE.sub(r",start \1,", _SETTING_ROW.sub(r"\1 ", body))
            for name, value in SETTING.findall(body):
                self.settings[SETTINGS.get(name, name.casefold())] = line, value
            body = SETTING.sub(",", body)
        if not body.strip(" \t,;|[](){}"):
            return
        if _is_prose(body, not has_data) and not self._holds_nodes(line, body):
            self.text.skip(line, "text")
            if not has_data and sum(map(bool, cells)) > 1:
                self.heading = line, cells
        elif _holds_chains(line, body, self.heading):
            self.chains += [(line, chain) for chain in _chains(body)]
        else:
            parts = body.split(";")
            if not all("," in part for part in parts if part) or _BRACKET.search(body):
                parts = _BRACKET.split(body)
            self.rows += [(line, _cells(part.strip(" "))) for part in parts if part.strip(" \t,;")]
        table.check_size(len(self.chains) + len(self.rows))

    def _holds_nodes(self, line: Line, body: str) -> bool:
        """Whether words with no clear arrow between them are names of nodes, not a title."""
        words = [word for word in _cells(_ARROW.sub(",", body)) if word]
        if len(self.text.lines) == 1:
            return bool(_ARROW.search(body) or _PAIR.search(body) or len(words) == 1)
        header = self.heading if self.heading and names_columns(self.heading[1]) else None
        above = self.rows[-1] if self.rows else header
        is_like_row = bool(above and len(words) > 1 and delimiters(line) == delimiters(above[0]))
        if is_like_row and _DELIMITER.search(body):
            return True
        if self._is_numbered or _PAIR.search(body):
            return not self._is_numbered
        if len(words) not in (2, 3) or not all(map(NAME.fullmatch, words[:2])):
            return False
        is_named_elsewhere = any(self._mentions[word] > 1 for word in words[:2])
        return is_named_elsewhere or is_like_row or bool(self.chains and _ARROW.search(body))


def read_graph_line(task: Task[Any], line: str, problem: dict[str, Any], nodes: int) -> bool:
    """Add one line's numbered edges and settings to a problem. False if it has none."""
    text = _Statements(task, line, [])
    with suppress(Refusal):
        if (found := read_graph(text, nodes)) and not text.names:
            if "edges" in found:
                found["edges"][:0] = problem.get("edges", [])
            problem.update(found)
            return True
    return False


def _without_syntax(text: _Statements, line: Line) -> str:
    """A quoted name keeps its spaces as no-break spaces, so that it stays one word."""
    body = _QUOTED.sub(lambda name: name[0].replace(" ", "\xa0"), line.text)
    if syntax := [found[0] for found in _SYNTAX.finditer(body.replace('"', ""))]:
        text.skip(line, "layout", " ".join(syntax))
    body = _SYNTAX.sub("", body.replace('"', "")).replace("'", "").replace("。", ",")
    return re.sub(" ++", " ", body).strip(" ")


def _holds_chains(line: Line, body: str, heading: _Row | None) -> bool:
    """False for a table's row, where a dash may be a minus and a name may have spaces."""
    is_row = heading and delimiters(line) == delimiters(heading[0]) and len(_cells(body)) > 1
    if is_row and ">" not in body and _DELIMITER.search(body):
        return bool(_ARROW.search(body.replace("-", "")))
    has_spaces = _DELIMITER.search(body) and re.search(r"\w \w", body)
    return bool(_ARROW.search(body) or (has_spaces and not heading))


def _chains(body: str) -> list[list[str]]:
    """Commas separate chains. So do spaces between arrows; elsewhere, spaces join nodes."""
    if re.search("[>→]", body):  # Beside an arrow, a colon sets off a label or a weight.
        body = re.sub(" ?: ?", " ", body)
    body = _ARROW.sub(">", _PAIR.sub(r"\1>\2,", re.sub(r": ?\[(\w++)\]", r":\1", body)))
    groups = [group.strip(" ") for group in re.split(r"[,;\t|\[\](){}]|\.(?!\d)", body)]
    return [
        chain.split(">")
        for group in filter(None, groups)
        for chain in (group.split(" ") if ">" in group else [group.replace(" ", ">")])
    ]


def _problem(
    text: _Statements, chains: list[_Row], settings: dict[str, tuple[Line, str]], nodes: int
) -> dict[str, Any]:
    is_named = not any(word.isdigit() for _, chain in chains for word in chain)

    def node(line: Line, word: str) -> int:
        digits = re.fullmatch(r"([0-9]{1,9})(?:\.0++)?", word)
        if digits and not text.names and int(digits[1]) < nodes:
            return int(digits[1])
        name = unicodedata.normalize("NFC", word[:41].replace("\xa0", " "))
        is_name = name[0].isalpha() and len(word) <= 40 and name.isprintable()
        if not is_named or not is_name or MISSING_VALUE.fullmatch(word):
            refusal = text.refusal("not_a_node", line, word, last=nodes - 1)
            is_too_high = digits and not text.names
            raise refusal._coded("too_high", limit=str(nodes - 1)) if is_too_high else refusal
        if len(text.names) == nodes and name not in text.names:
            raise text.refusal("too_many_nodes", line, limit=nodes)
        return text.names.setdefault(name, (len(text.names) + 1) % nodes)

    following: dict[int, int] = {}
    numbered = [[node(line, word) for word in chain if word] for line, chain in chains]
    for (line, chain), numbers in zip(chains, numbered, strict=True):
        if len(numbers) < max(2, len(chain)):
            raise text.refusal("unfinished_edge", line, "→".join(chain))
        for source, target in pairwise(numbers):
            if following.setdefault(source, target) != target:
                raise Refusal("two_edges_leave", "text", node=source)
    problem: dict[str, Any] = {"edges": [*map(list, following.items())]} if chains else {}
    if "start" in settings:
        problem["start"] = node(*settings["start"])
    if "hops" in settings:
        line, hops = settings["hops"]
        if not re.fullmatch("[0-9]{1,9}", hops):
            raise text.refusal("bad_number", line, hops)
        problem["hops"] = int(hops)
    return problem
