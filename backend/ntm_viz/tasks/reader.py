"""The one reader for sequences as people type, paste or save them."""

import csv
import re
import unicodedata
from typing import Any

import orjson

from ntm_viz.errors import Refusal
from ntm_viz.limits import MAX_STEPS
from ntm_viz.tasks.base import Task, check_steps

MAX_CHARACTERS = 2**20
MAX_LINE_CHARACTERS = 16 * MAX_STEPS
# What NFKC leaves of a Chinese keyboard's and a word processor's punctuation.
PLAIN = str.maketrans("、。−–“”‘’", ",.--\"\"''", "\ufeff\u200b")
DELIMITERS = "\t;|,"
# Around a cell: quotes, a list's brackets, and the = with which Excel keeps leading zeros.
WRAPPING = "\"'=[](){}"
SPELLED_BITS = {"true": "1", "false": "0"}
PRIORITY_HEADING = re.compile(r"prio|优先", re.IGNORECASE)
# As in #N/A, #NV, #DIV/0! and a narrow column's ########: neither comments nor titles.
SPREADSHEET_ERROR = r"#(?:N/[AD]|N[VB]\b|[A-Z/0]+[!?]|#{2,}(?=[ \t]*(?:[,;\r\n]|$)|\t))"
BITS_WITH_LOOKALIKES = re.compile(r"(?=.*[01])[01OoIl]{4,}")
REMARK = re.compile(rf"^[ \t]*(?!{SPREADSHEET_ERROR})(?:#|//|```)[^\r\n]*", re.MULTILINE)
# Accountants write -0.5 as (0.5), so these brackets are not dropped.
BRACKETED_NUMBER = re.compile(r"\((\d|\d*[.,]\d+)\)")
# Spreadsheets and numpy.savetxt write a bit as 1.0 or 1.00e+00.
PADDED_BIT = re.compile(r"^([01])([.,]0+)?(e[+-]0+)?$", re.IGNORECASE)
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


def read_problem(task: Task[Any], text: str) -> dict[str, Any]:
    """The problem that a text stands for. What it leaves open, such as repeats, stays open."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal("too_much_text", "text", limit=MAX_CHARACTERS)
    text = REMARK.sub("", text.lstrip("\ufeff"))
    problem = _from_json(task, text) or _from_lines(task, _plain(text))
    task.resolve(problem)
    return problem


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(PLAIN)


def _from_json(task: Task[Any], text: str) -> dict[str, Any] | None:
    """A problem, anything that holds one (a request, a trace), or a list of vectors."""
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if text.lstrip().startswith("{"):
            raise Refusal("line_not_json", "text", line=error.lineno, reason=error.msg) from None
        return None
    if isinstance(data, dict):
        inner = data.get("problem")
        return inner if isinstance(inner, dict) else data
    if not isinstance(data, list):
        return None
    check_steps(len(data), "text")
    if all(entry in (0, 1) for entry in data):
        data = [data]
    rows = [row for entry in data for row in (entry if _is_item(task, entry) else [entry])]
    try:
        return _from_cells(task, [(at, _json_cells(row)) for at, row in enumerate(rows, 1)])
    except RecursionError:
        raise Refusal("line_not_json", "text", line=1, reason="it is nested too deeply") from None


def _is_item(task: Task[Any], entry: object) -> bool:
    """A list of whole vectors, as in associative recall."""
    return (
        isinstance(entry, list)
        and not task.has_priorities
        and all(isinstance(part, list | str) and len(part) > 1 for part in entry)
    )


def _json_cells(row: object) -> list[str]:
    if isinstance(row, list):
        return [cell for part in row for cell in _json_cells(part)]
    return _cells(_plain(str(row)))


def _from_lines(task: Task[Any], text: str) -> dict[str, Any]:
    rows: list[tuple[int, list[str]]] = []
    for number, line in enumerate(text.splitlines(), 1):
        cells = _cells(line) if line.strip() else []
        if cells and (rows or not _is_heading(task, number, cells)):
            rows.append((number, cells))
            check_steps(len(rows) - 1, "text")
    return _from_cells(task, rows)


def _cells(line: str) -> list[str]:
    """Where a stronger delimiter is present, a comma is a decimal point."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise Refusal("too_much_text", "text", limit=MAX_LINE_CHARACTERS)
    line = " ".join(line.splitlines()).strip().strip(DELIMITERS)
    delimiter = next((mark for mark in DELIMITERS if mark in line), ",")
    columns = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    words = (_unwrapped(word) for column in columns for word in column.split())
    return [SPELLED_BITS.get(word.lower(), PADDED_BIT.sub(r"\1", word)) for word in words if word]


def _unwrapped(word: str) -> str:
    return word if BRACKETED_NUMBER.fullmatch(word) else word.strip(WRAPPING)


def _is_heading(task: Task[Any], line: int, cells: list[str]) -> bool:
    """A title or column names. A first vector with a typo in it is neither, and is reported."""
    names_each_column = len(cells) == (task.vector_width or 0) + 1
    if task.has_priorities and names_each_column and PRIORITY_HEADING.match(cells[0]):
        raise Refusal("priority_not_last", "text", line=line)
    counting = [[str(n) for n in range(start, start + len(cells))] for start in (0, 1)]
    if len(cells) > 2 and any(cells in (numbers, numbers[::-1]) for numbers in counting):
        return True
    if _holds_data(task, cells):
        return False
    symbols = [symbol for symbol in "".join(cells) if symbol.isalnum()]
    opening = symbols[: task.vector_width or 8]
    mostly_bits = 2 * sum(symbol in "01" for symbol in opening) > len(opening)
    return not mostly_bits and (not symbols or any(symbol.isalpha() for symbol in symbols))


def _holds_data(task: Task[Any], cells: list[str]) -> bool:
    """Whether enough of a line is in order for the rest of it to be a mistake."""
    bits = sum(len(cell) for cell in cells if not cell.strip("01"))
    has_priority = task.has_priorities and re.fullmatch(r"[+-]?0?[.,]\d+", cells[-1])
    is_error = re.match(SPREADSHEET_ERROR, cells[0])
    width = task.vector_width or 8
    has_vector = any(re.search(rf"(?<!\d)[01]{{{width}}}(?!\d)", cell) for cell in cells)
    is_mistyped = BITS_WITH_LOOKALIKES.fullmatch("".join(cells))
    return bool(2 * bits > width or has_priority or is_error or has_vector or is_mistyped)


def _from_cells(task: Task[Any], rows: list[tuple[int, list[str]]]) -> dict[str, Any]:
    width = task.vector_width
    if not any(cells for _, cells in rows):
        example = "10110010"[:width] + (", 0.5" if task.has_priorities else "")
        raise Refusal("nothing_to_read", "text", example=example)
    vectors, priorities = [], []
    for line, cells in rows:
        if task.has_priorities:
            priorities.append(_priority(line, cells, width or 0))
        vectors.append(_vector(line, cells[:-1] if task.has_priorities else cells, width))
    return task.from_lines(vectors, priorities)


def _priority(line: int, cells: list[str], width: int) -> float:
    last = cells[-1] if cells else ""
    only_bits = len("".join(cells)) == width and not "".join(cells).strip("01")
    if (
        not only_bits
        and NUMBER.fullmatch(last)
        and abs(value := float(last.replace(",", "."))) <= 1
    ):
        return value
    raise Refusal("line_priority", "text", line=line, width=width, found=last)


def _vector(line: int, cells: list[str], width: int | None) -> str:
    bits = ""
    for cell in cells:
        digits = cell.removeprefix("0b")
        if digits.strip("01"):
            raise Refusal("line_not_a_bit", "text", line=line, found=cell)
        bits += digits
    if width is not None and len(bits) != width:
        code = "line_too_short" if len(bits) < width else "line_too_long"
        raise Refusal(code, "text", line=line, found=len(bits), width=width)
    return bits
