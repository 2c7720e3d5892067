"""A map as people type or save it: the links that the graph reader finds, a start and a goal."""

import re
from itertools import pairwise
from typing import Any

from ntm_viz.errors import Refusal
from ntm_viz.tasks.reader._graphs import read_chains
from ntm_viz.tasks.reader.lines import Line
from ntm_viz.tasks.reader.statements import _Statements

_NAME = r'"[^"]{1,40}+"|[^,;\t|"?>→。]{1,40}?'
_END = r"(?= ?(?:[,;\t|?。]|\.?$| (?:goal|终点)))"
_QUESTION = re.compile(
    rf"(?:\b(?:route |go |get )?from (?P<start>{_NAME}) to |从 ?(?P<start2>{_NAME}) ?到 ?)"
    rf"(?P<goal>{_NAME})(?:怎么走)?{_END}[?.。]?",
    re.I,
)
_SETTING = re.compile(
    rf"(?:^|(?<=[,;\t| ]))(?:(start|goal)(?: at| is)?[ :=]++|(起点|终点)[是为 :=]*+)"
    rf"(?![->→])({_NAME}){_END}",
    re.I,
)
_SETTING_ROW = re.compile(
    r"^(start|goal|起点|终点)[,;\t](?!goal|end|终点)(?=[^,;\t]++[,;\t]*+$)", re.I
)
_ARROW = r"<?[-=]*+[>→↔⇒]"
_BOTH_WAYS = re.compile(r"<[-=]*+>|↔")
_CELL = re.compile(r"[^,;\t|]++")
# The graph reader splits at spaces and hyphens, so those within a name are replaced until it ends.
_PROTECT, _RESTORE = str.maketrans(" -", "\xa0‑"), str.maketrans("\xa0‑", " -")
_WORDS = re.compile(r"[^\W\d][\w']*+(?:[ -]\w[\w']*+)++")


def read_map(text: _Statements) -> dict[str, Any]:
    asked: dict[str, str] = {}
    lines = [Line(line.number, _without_question(line.text, asked)) for line in text.lines]
    lines = [line for line in lines if line.text.strip(" ,;\t|.")]
    text.lines = [Line(line.number, _with_whole_names(line.text, len(lines))) for line in lines]
    chains, settings = read_chains(text)
    if settings:
        raise text.refusal("line_unclear", next(iter(settings.values()))[0])
    links: list[list[str]] = []
    for line, chain in chains:
        if len(chain) < 2 or not all(chain):
            raise Refusal("unfinished_link", "text", line=line.number, found="→".join(chain))
        links += [[name.translate(_RESTORE) for name in link] for link in pairwise(chain)]
    once = [*map(list, dict.fromkeys(map(tuple, links)))]
    return {"links": once, **asked} if links else {}


def _without_question(line: str, asked: dict[str, str]) -> str:
    """Moves "from A to B", "start A" and "goal B" into `asked`."""

    def keep(end: str, name: str) -> None:
        name = name.replace("'", "").strip('" ')
        if asked.setdefault(end, name).casefold() != name.casefold():
            raise Refusal("two_questions", "text", first=asked[end], second=name)

    for found in _QUESTION.finditer(line):
        keep("start", found["start"] or found["start2"])
        keep("goal", found["goal"])
    line = _SETTING_ROW.sub(r"\1 ", _QUESTION.sub("", line))
    for english, chinese, name in _SETTING.findall(line):
        keep(english.lower() or {"起点": "start", "终点": "goal"}[chinese], name)
    return _SETTING.sub("", line).strip(" ;")


def _with_whole_names(line: str, lines: int) -> str:
    """Keeps a name of several words together, and writes a two-way link as two."""
    is_row = lines > 1 and len(_CELL.findall(line)) > 1

    def cell(found: re.Match[str]) -> str:
        names = [name.strip(" ") for name in re.split(_ARROW, found[0])]
        # In "A>B B>C" the space is between two links, and in "A B, B C" between two stations.
        is_tight = len(names) > 2 and not re.search(f" {_ARROW} ", found[0])
        if (len(names) == 1 and not is_row) or is_tight:
            whole = found[0]
        else:
            whole = _WORDS.sub(_protected, found[0])
        pieces = re.split(f"({_ARROW})", whole)
        returns = [
            f",{pieces[at + 1]}>{pieces[at - 1]}"
            for at in range(1, len(pieces), 2)
            if _BOTH_WAYS.fullmatch(pieces[at])
        ]
        return _BOTH_WAYS.sub(">", whole) + "".join(returns)

    if re.search(r"[{}]|^(?:graph|flowchart) ", line):
        return line
    quoted = re.sub(r'"([^\W\d][^",>]{0,39}+)"', lambda name: name[0].translate(_PROTECT), line)
    return _CELL.sub(cell, quoted)


def _protected(words: re.Match[str]) -> str:
    parts = re.split("[ -]", words[0])
    is_name = max(map(len, parts)) > 2 and len(set(parts)) > 1 and "to" not in parts
    return words[0].translate(_PROTECT) if is_name else words[0]
