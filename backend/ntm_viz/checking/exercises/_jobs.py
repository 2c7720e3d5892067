"""What `run_apart` can run. Results are plain data, so the caller need not import torch."""

from pathlib import Path
from typing import Any

import torch

from ntm_viz.checking.exercises import _words as words
from ntm_viz.checking.exercises._words import Language, Text
from ntm_viz.checking.exercises.grading import Function, grade
from ntm_viz.checking.exercises.reward import run_on, text_of
from ntm_viz.checking.exercises.sheets import Exercise


def grade_file(exercise: Exercise, folder: Path, language: Language) -> tuple[list[str], list[str]]:
    """The file's faults, and the names of the functions that it attempts."""
    torch.set_num_threads(1)
    result = grade(exercise, folder, language)
    return result.faults, list(result.functions)


def copy_name(
    exercises: list[Exercise], folder: Path, name: str
) -> tuple[Text, dict[str, Any] | None]:
    """Run the copy model on these files' functions. Gives what it did, and its trace if it ran."""
    torch.set_num_threads(1)
    functions: dict[str, Function] = {}
    for exercise in exercises:
        functions |= grade(exercise, folder).functions
    try:
        trace = run_on(functions, name)
    except (Exception, SystemExit) as error:  # A student's function can raise anything.
        reason = words.NOT_FINITE if getattr(error, "code", "") == "overflow" else error
        return words.CANNOT_RUN.fill(reason=reason), None
    did = words.COPIED.fill(name=name, written=text_of(trace), errors=trace.bit_errors)
    return did, trace.to_dict()
