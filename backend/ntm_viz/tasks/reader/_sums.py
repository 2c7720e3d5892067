"""Two numbers to add or multiply: with a sign, as a pair, in two lines, or as `a = 19, b = 23`."""

import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ntm_viz.errors import Refusal
from ntm_viz.tasks.reader.lines import Line
from ntm_viz.tasks.reader.statements import _cells, _is_prose, _Statements

MAX_DIGITS = 1000
WHOLE = r"[0-9]{1,3}(?:[,_' ][0-9]{3})++|[0-9]+"
_TERM = re.compile(rf"0[bB][01]++|(?:{WHOLE})(?:\.0{{0,2}})?")  # 1.000 may mean a thousand.
_PLUS = re.compile("[+加]")
_LABEL = re.compile(r"(?<![\w.])([a-z])(?: ?[=:]|(?<=[ab])[,;\t ]|(?<=[ab])\"[,;\t])", re.I)
# Commas and spaces may group digits, so the second pattern leaves a comma between digits alone.
_SEPARATORS = re.compile(r"[\s,;|\"]++"), re.compile(r"(?:[\s;|\"]|(?<!\d),|,(?!\d))++")
_AROUND = ' \t,;|"。'


class Operation(NamedTuple):
    """How its sign is written, what it gives, and the cause of a refusal if a result is wrong."""

    sign: re.Pattern[str]
    result: Callable[[int, int], int]
    wrong_result: str


ADDING = Operation(_PLUS, operator.add, "wrong_sum")


def read_sum(text: _Statements, operation: Operation = ADDING) -> dict[str, Any]:
    data: list[Line] = []
    heading: list[str] = []
    for line in text.lines:
        if len(text.lines) > 1 and _is_prose(line.text, not data):
            names = _cells(line.text.lower())
            heading = names if {"a", "b"} <= set(names) else heading
            text.skip(line, "heading" if heading is names else "text")
        else:
            data.append(line)
    terms: list[tuple[str, int]] = []
    for line in data:
        written, result = _without_result(line.text)
        words = _terms(written, len(data) > 1 and not heading, operation.sign)
        words = _columns(text, line, heading) or words
        # A third number on a line of its own is accepted only if it is the result.
        is_result = len(terms) == 2 and len(words) == 1 and not operation.sign.search(written)
        if is_result:
            result = words.pop()[1]
        terms += [(name, _number(text, line, word)) for name, word in words]
        if len(terms) > 2:
            break
        if not result:
            continue
        if len(terms) == 2 and _number(text, line, result) == operation.result(
            terms[0][1], terms[1][1]
        ):
            text.skip(line, "total", result)
        elif len(terms) == 2 and not is_result:
            raise text.refusal(operation.wrong_result, line, result)
        else:
            raise text.refusal("not_two_numbers", line)
    if not terms:
        return {}
    if len(terms) != 2 or terms[0][0] == terms[1][0] != "":
        refusal = text.refusal("not_two_numbers", line)
        is_one_missing = len(terms) == 1 and not any(
            operation.sign.search(each.text) for each in text.lines
        )
        raise refusal._coded("not_a_whole_number") if is_one_missing else refusal
    if terms[0][0] == "b" or terms[1][0] == "a":
        terms.reverse()
    return {"a": str(terms[0][1]), "b": str(terms[1][1])}


def read_sum_line(line: str, problem: dict[str, Any]) -> bool:
    """Add one line's numbers to a problem. False if they are not numbers, or are too many."""
    words = [word for _, word in _terms(_without_result(line)[0], is_one_number=False)]
    free = [name for name in "ab" if name not in problem]
    if not 0 < len(words) <= len(free) or not all(re.fullmatch(WHOLE, word) for word in words):
        return False
    problem.update(zip(free, words, strict=False))
    return True


def _without_result(text: str) -> tuple[str, str]:
    """Split "19 + 23 = 42" at its equals sign. The result may be missing, or a question mark."""
    left, equals, right = text.replace("等于", "=").strip(_AROUND).rpartition("=")
    if not equals or left.rstrip()[-1:].isalpha():
        return text, ""
    return left, right.strip(" ?")


def _terms(text: str, is_one_number: bool, sign: re.Pattern[str] = _PLUS) -> list[tuple[str, str]]:
    """Each number as it was written, after the letter that labels it, if any."""
    first, *labelled = _LABEL.split(text)
    terms = []
    for name, part in zip(["", *labelled[::2]], [first, *labelled[1::2]], strict=True):
        part = part.strip(_AROUND)
        if part[:1] + part[-1:] in ("[]", "()") and "," in part:
            part = part[1:-1]
        if sign.search(part) or ((name or is_one_number) and _TERM.fullmatch(part)):
            words = [word.strip(_AROUND) for word in sign.split(part)]
        else:
            words, grouped = (separator.split(part) for separator in _SEPARATORS)
            words = grouped if len(words) > 2 and len(grouped) == 2 else words
        terms += [(name.lower() if len(words) == 1 else "", word) for word in words if word]
    return terms


def _columns(text: _Statements, line: Line, names: list[str]) -> list[tuple[str, str]]:
    """The cells under the headings a and b, if the line fits them. pandas puts an index first."""
    words = _cells(line.text)
    names = ["", *names] if len(words) == len(names) + 1 and words[0] == "0" else names
    if len(names) != len(words) or len(words) < 2:
        return []
    ((_, numbers),) = text.columns(names, [(line, words)], [names.index("a"), names.index("b")])
    return [(name, word) for name, word in zip("ab", numbers, strict=True) if word]


def _number(text: _Statements, line: Line, word: str) -> int:
    if not _TERM.fullmatch(word):
        raise text.refusal("bad_number", line, word)
    if len(word) > MAX_DIGITS:
        raise Refusal("too_many_digits", "text", limit=MAX_DIGITS)
    return int(word, 2) if word[:2].lower() == "0b" else int(re.sub(r"\..*|\D", "", word))
