"""What the readers of sums and graphs share: comments, titles, cells and refusals."""

import csv
import re
from typing import Any

from ntm_viz.errors import Refusal
from ntm_viz.messages import MESSAGES
from ntm_viz.tasks.base import Task
from ntm_viz.tasks.reader.lines import Line, Reason, Skipped, numbered_lines
from ntm_viz.tasks.reader.notation import (
    DATE_OR_TIME,
    DELIMITERS,
    MISSING_VALUE,
    PLAIN,
    SPREADSHEET_ERROR,
)

# The Chinese full stop ends a statement here, and must not become a decimal point.
_PLAIN = PLAIN | {ord("。"): "。"}
_COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR})(?<![#=])(?<!=\")#|//|(?<!\d)%|```|^\"?sep=")
# Between two numbers, stars are a product or a power, and not Markdown.
# Two stars between numbers are a power, and not bold type.
_MARKDOWN = re.compile(r"^[*•] |(?!(?<=\d)\*\*\d|(?<=\d )\*\* \d)\*\*|`")
_WORD = re.compile(r"[^ ,;\t|\"]++")
_NUMBER = re.compile(r"(?<![\w.])\d")
_SIGN = re.compile(r"[>→⇒➔》〉]|\d ?[+加]|[+=] ?[-.]?\d")

# A line, and the nodes or cells on it.
_Row = tuple[Line, list[str]]


class _Statements:
    """A text's lines without their comments, and what a reader has to report about them."""

    def __init__(self, task: Task[Any], text: str, skipped: list[Skipped]) -> None:
        """Runs of spaces become one space, so that no later pattern has to search through them."""
        self.task, self.skipped = task, skipped
        self.lines: list[Line] = []
        self.names: dict[str, int] = {}
        above = ""
        for line in numbered_lines(text):
            plain = re.sub(" ++", " ", line.text.translate(_PLAIN))
            if comment := _COMMENT.search(plain):
                self.skip(line, "comment", plain[comment.start() :])
                plain = plain[: comment.start()]
            if plain.strip(' \t,;|"-=_:').strip():
                plain = plain.strip(" ")
                is_product = above.isdigit() and plain.startswith("* ")
                self.lines.append(
                    Line(line.number, plain if is_product else _MARKDOWN.sub("", plain))
                )
                above = plain
            elif not comment:
                self.skip(line, "layout")

    def problem(self) -> dict[str, Any]:
        """What the task makes of the lines: of all together or, failing that, of each in turn."""
        if (problem := self.task._read_lines(self)) is None:
            problem = {}
            for line in self.lines:
                if self.task.read_line(re.sub('["|]', " ", line.text).strip().lower(), problem):
                    continue
                if not _is_prose(line.text, not problem):
                    raise self.refusal("line_unclear", line)
                self.skip(line, "text")
        # Settings alone would have the task draw the rest at random.
        if not problem.keys() - {"start", *(option.name for option in self.task.options)}:
            raise Refusal("nothing_to_read", "text", example=self.task.line_example)
        return problem

    def skip(self, line: Line, reason: Reason, part: str | None = None) -> None:
        self.skipped.append(line.skipped(reason, part))

    def columns(self, names: list[str], rows: list[_Row], wanted: list[int]) -> list[_Row]:
        """The wanted columns of a table. Any other that holds something is named as skipped."""
        for at in sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell}):
            sample = [cells[at] for _, cells in rows if at < len(cells) and cells[at]][:3]
            if at not in wanted:
                self.skip(rows[0][0], "column", "".join(names[at : at + 1]) or ", ".join(sample))
        return [(line, ["".join(cells[at : at + 1]) for at in wanted]) for line, cells in rows]

    def refusal(self, cause: str, line: Line, found: str = "", **context: str | float) -> Refusal:
        """A message that may give the line's number does so only if there are several lines."""
        if len(self.lines) > 1 and f"line_{cause}" in MESSAGES:
            cause = f"line_{cause}"
        found = (found or line.text).strip()[:60]
        context |= {"line": line.number, "found": found, "example": self.task.line_example}
        refusal = Refusal(cause, "text", **context)
        has_data = any(re.search(r"[\d+>→]", each.text) for each in self.lines)
        return refusal if has_data else refusal._coded("nothing_to_read")


def _cells(text: str) -> list[str]:
    """A table row's cells, including empty ones. Without a delimiter, spaces separate them."""
    text = text.strip("|")[: csv.field_size_limit()]
    core = text.rstrip(DELIMITERS) if text[:1].isdigit() else text
    delimiter = next((mark for mark in DELIMITERS if mark in core), " ")
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [""])
    return [cell.strip(" " + DELIMITERS) for cell in cells] or [""]


def _is_prose(text: str, is_above_data: bool) -> bool:
    """True for words with no data in them. A title may hold one number, as in "Week 3"."""
    words = _WORD.findall(text)
    if _SIGN.search(text) or (len(words) < 4 and any(map(MISSING_VALUE.fullmatch, words))):
        return False
    text = DATE_OR_TIME.sub("", text)
    numbers = len(_NUMBER.findall(text))
    starts_with_word = re.match(r'[,;\t"]*+[^\W\d]{2}[^,;\t|]*+(?![,;\t| "]++[-.]?\d)', text)
    return not numbers or bool(numbers == 1 and is_above_data and starts_with_word)


def read_statements(task: Task[Any], text: str, skipped: list[Skipped]) -> dict[str, Any]:
    """The problem that a text stands for, for a task whose lines are not vectors."""
    return _Statements(task, text, skipped).problem()
