"""`ntm-viz exercises`."""

import errno
import shlex
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any, NoReturn

import typer

from ntm_viz.checking.exercises import _words as words
from ntm_viz.checking.exercises._processes import Unfinished, run_apart
from ntm_viz.checking.exercises._words import Language, Text, users_language
from ntm_viz.checking.exercises.sheets import EXERCISES, Exercise, write_sheets
from ntm_viz.cli.check import _serve_trace
from ntm_viz.cli.common import say

MAX_NAME_BYTES = 120
# The copy model calls each function hundreds of times, so it gets this many time limits.
_MODEL_TIME_FACTOR = 3


def exercises(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    check: Annotated[
        bool, typer.Option("--check", help="Grade them. Exits with 0 only if all are solved.")
    ] = False,
    solutions: Annotated[bool, typer.Option("--solutions", help="Write solved files.")] = False,
    name: Annotated[str, typer.Option(help="What the model copies on your functions.")] = "Turing",
    view: Annotated[bool, typer.Option("--view", help="Grade, and show that run.")] = False,
    browser: Annotated[bool, typer.Option(help="With --view, open the page.")] = True,
    time_limit: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="For grading each file.")
    ] = 10,
    lang: Annotated[
        Language | None,
        typer.Option(help="The language of what it prints.", show_default="your locale's"),
    ] = None,
) -> None:
    """Write six exercises, each an equation of the NTM. Your work is never overwritten."""
    language = lang or users_language()
    command = f"ntm-viz exercises {shlex.quote(str(folder))}" + (f" --lang {lang}" if lang else "")
    if not 0 < len(name.encode(errors="replace")) <= MAX_NAME_BYTES:
        _fail(words.BAD_NAME.fill(limit=MAX_NAME_BYTES), language)
    if not (check or view):
        _write(folder, solutions, language)
        typer.echo(words.GRADE_WITH.fill(command=command).to(language))
        return
    if solutions:
        _fail(words.NOT_BOTH, language)
    if not any(folder.glob("exercise_*.py")):
        _fail(words.NO_EXERCISES.fill(folder=folder, command=command), language)
    is_solved, attempted = _grade(folder, time_limit, language)
    trace = _reward(attempted, folder, name, time_limit, language) if attempted else None
    if trace and view:
        _show(trace, browser, language)
    elif trace:
        typer.echo(words.WATCH_WITH.fill(command=command, name=shlex.quote(name)).to(language))
    raise typer.Exit(0 if is_solved else 1)


def _fail(reason: Text, language: Language) -> NoReturn:
    say(words.ERROR.fill(reason=reason).to(language))
    raise typer.Exit(1)


def _write(folder: Path, solved: bool, language: Language) -> None:
    try:
        lines = write_sheets(folder, solved, language)
    except OSError as error:
        path, code = error.filename or folder, errno.errorcode.get(error.errno or 0, error.errno)
        _fail(words.CANNOT_WRITE.fill(path=path, reason=error.strerror, code=code), language)
    typer.echo("\n".join(lines))


def _grade(
    folder: Path, seconds: float, language: Language
) -> tuple[bool, list[tuple[Exercise, str]]]:
    """Print each file's result. Gives whether all are solved, and each function attempted."""
    graded = [e for e in EXERCISES if not e.may_be_absent or (folder / e.file).exists()]
    solved, attempted = 0, []
    for exercise in graded:
        try:
            faults, names = run_apart(
                "grade_file", exercise, folder.resolve(), language, seconds=seconds
            )
        except Unfinished as reason:
            faults, names = [words.THE_FILE.fill(did=reason.why).to(language)], []
        typer.echo((words.FAILED if faults else words.SOLVED).fill(file=exercise.file).to(language))
        for fault in faults:
            typer.echo(indent(fault, "  "))
        solved += not faults
        attempted += [(exercise, name) for name in names]
    typer.echo(words.TOTAL.fill(solved=solved, total=len(graded)).to(language))
    for absent in (each for each in EXERCISES if each not in graded):
        typer.echo(words.NOT_COUNTED.fill(file=absent.file).to(language))
    return solved == len(graded), attempted


def _reward(
    attempted: list[tuple[Exercise, str]],
    folder: Path,
    name: str,
    seconds: float,
    language: Language,
) -> dict[str, Any] | None:
    """Print what the copy model does on the student's functions, and give its trace."""
    files = [each for each in EXERCISES if any(each is exercise for exercise, _ in attempted)]
    trace: dict[str, Any] | None
    try:
        limit = _MODEL_TIME_FACTOR * seconds
        did, trace = run_apart("copy_name", files, folder.resolve(), name, seconds=limit)
    except Unfinished as reason:
        did, trace = reason.why, None
    names = [function for _, function in attempted]
    functions = Text(", ".join(names), "、".join(names))
    typer.echo(words.THE_MODEL.fill(functions=functions, did=did).to(language))
    return trace


def _show(trace: dict[str, Any], browser: bool, language: Language) -> None:
    from ntm_viz.checking.display import for_page
    from ntm_viz.errors import Refusal

    try:
        content = for_page(trace)
    except Refusal as refusal:
        _fail(words.CANNOT_SHOW.fill(reason=refusal, code=refusal.cause), language)
    _serve_trace(content, 0, browser, lambda url: words.READY.fill(url=url).to(language))
