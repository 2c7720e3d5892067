"""Compare a student's functions with the readable machine's: values, shapes and gradients."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ntm_viz.checking.exercises import _words as words
from ntm_viz.checking.exercises._words import Language, Text
from ntm_viz.checking.exercises.examples import Arguments, examples_for, general_example
from ntm_viz.checking.exercises.mistakes import MISTAKES
from ntm_viz.checking.exercises.sheets import Blank, Exercise
from ntm_viz.machines import MACHINES
from ntm_viz.machines.parts.settings import DEFAULT_KIND

Function = Callable[..., Any]
MODULES = MACHINES[DEFAULT_KIND].readable_modules
# Loose enough for any usual epsilon.
TOLERANCE, GRADIENT_TOLERANCE = 1e-3, 1e-2


@dataclass
class Grade:
    """One file's faults, and those of its functions that are no longer blank."""

    exercise: Exercise
    faults: list[str] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)


def grade(exercise: Exercise, folder: Path, language: Language = "en") -> Grade:
    """Run the student's file in this process, and test each of its functions."""
    path, result = folder / exercise.file, Grade(exercise)
    names: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    try:
        with _student_code(folder):
            exec(compile(path.read_bytes(), str(path), "exec"), names)
    except (Exception, SystemExit) as error:
        result.faults.append(_why_it_does_not_run(path, error).to(language))
        return result
    for blank in exercise.blanks:
        written = names.get(blank.name)
        function = _student_code(folder)(written) if callable(written) else None
        if function is None or _is_blank(function, blank):
            result.faults.append(words.NOT_WRITTEN.fill(name=blank.name).to(language))
            continue
        result.functions[blank.name] = function
        if fault := _first_fault(function, blank, language):
            result.faults.append(fault)
    return result


@contextmanager
def _student_code(folder: Path) -> Iterator[None]:
    """Let the code import its neighbours, and afterwards undo its changes to torch's settings."""
    search_path, dtype = sys.path, torch.get_default_dtype()
    sys.path = [str(folder), *search_path]
    try:
        with torch.set_grad_enabled(torch.is_grad_enabled()):
            yield
    finally:
        sys.path = search_path
        torch.set_default_dtype(dtype)


def _why_it_does_not_run(path: Path, error: BaseException) -> Text:
    if not path.exists():
        return words.MISSING
    if isinstance(error, SyntaxError | ValueError) and not _can_decode(path):
        return words.NOT_UTF8
    return words.DOES_NOT_RUN.fill(error=_described(error))


def _can_decode(path: Path) -> bool:
    try:
        return "\0" not in decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        return False


def _is_blank(function: Function, blank: Blank) -> bool:
    try:
        function(*general_example(blank.name))
    except NotImplementedError:
        return True
    except (Exception, SystemExit):
        return False
    return False


def _first_fault(function: Function, blank: Blank, language: Language) -> str | None:
    """Values come first, since a wrong value explains a wrong gradient."""
    right = next(getattr(each, blank.name) for each in MODULES if hasattr(each, blank.name))
    examples = list(examples_for(blank.name))
    smooth = [each for each in examples if all(argument.all() for argument in each)]
    tests = [(_value_fault, examples), (_gradient_fault, smooth)]
    if blank.name == "cosine_similarity":
        tests.append((_infinite_gradient_fault, examples))
    for test, cases in tests:
        for arguments in cases:
            try:
                fault = test(function, right, arguments, blank)
            except (Exception, SystemExit) as error:
                fault = [words.RAISED.fill(error=_described(error))]
            if fault:
                given = zip(blank.shapes, map(_printed, arguments), strict=True)
                call = f"{blank.name}({', '.join(f'{name}={value}' for name, value in given)})"
                return "\n  ".join([call, *(line.to(language) for line in fault)])
    return None


def _value_fault(
    function: Function, right: Function, arguments: Arguments, blank: Blank
) -> list[Text]:
    given = [each.clone() for each in arguments]
    got, expected = function(*given), right(*arguments)
    if not isinstance(got, Tensor):
        return [words.NOT_A_TENSOR.fill(kind=type(got).__name__)]
    if not _close(got, expected):
        shapes = words.WRONG_SHAPE.fill(got=tuple(got.shape), expected=tuple(expected.shape))
        causes = _likely_cause(function, blank)
        if not causes and got.isnan().any() and not all(each.all() for each in arguments):
            causes = [words.LIKELY_CAUSE.fill(cause=words.ZERO_GIVES_NAN)]
        return [shapes] * (got.shape != expected.shape) + _side_by_side(expected, got) + causes
    for name, before, after in zip(blank.shapes, arguments, given, strict=True):
        if not torch.equal(before, after):
            return [words.IN_PLACE.fill(name=name)]
    return []


def _likely_cause(function: Function, blank: Blank) -> list[Text]:
    with suppress(Exception, SystemExit):
        got = function(*general_example(blank.name))
        for formula, english, chinese in MISTAKES[blank.name]:
            if _close(got, formula(*general_example(blank.name))):
                return [words.LIKELY_CAUSE.fill(cause=Text(english, chinese))]
    return []


def _gradient_fault(
    function: Function, right: Function, arguments: Arguments, blank: Blank
) -> list[Text]:
    pairs = zip(_gradients(function, arguments), _gradients(right, arguments), strict=True)
    for name, (got, expected) in zip(blank.shapes, pairs, strict=True):
        if not _close(got, expected, GRADIENT_TOLERANCE):
            return [
                words.WRONG_GRADIENT.fill(name=name),
                *_side_by_side(expected, got),
                words.LIKELY_CAUSE.fill(cause=words.GRADIENT_CUT),
            ]
    return []


def _infinite_gradient_fault(
    function: Function, right: Function, arguments: Arguments, blank: Blank
) -> list[Text]:
    """At a zero vector the gradient depends on the epsilon, so any finite one is accepted."""
    for name, got in zip(blank.shapes, _gradients(function, arguments), strict=True):
        if not got.isfinite().all():
            return [
                words.INFINITE_GRADIENT.fill(name=name, value=_printed(got)),
                words.LIKELY_CAUSE.fill(cause=words.ROOT_OF_ZERO),
            ]
    return []


def _gradients(function: Function, arguments: Arguments) -> Arguments:
    """The gradients of a weighted sum of the result. A weighting's plain sum is always 1."""
    leaves = [each.clone().requires_grad_() for each in arguments]
    result = function(*leaves)
    if not result.requires_grad:
        return tuple(map(torch.zeros_like, leaves))
    loss = (result.flatten() * torch.arange(1, result.numel() + 1).cos()).sum()
    return torch.autograd.grad(loss, leaves, materialize_grads=True)


def _close(got: Tensor, expected: Tensor, tolerance: float = TOLERANCE) -> bool:
    return got.shape == expected.shape and got.float().allclose(expected, tolerance, tolerance)


def _printed(value: Tensor) -> str:
    return str(value.detach().double().round(decimals=3).tolist())


def _side_by_side(expected: Tensor, got: Tensor) -> list[Text]:
    return [words.EXPECTED.fill(value=_printed(expected)), words.GOT.fill(value=_printed(got))]


def _described(error: BaseException) -> Text | str:
    """The exception in Python's own words, which a student can search for, and its line."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [each.lineno for each in frames if Path(each.filename).name.startswith("exercise_")]
    said = f"{type(error).__name__}: {error}"
    return words.AT_LINE.fill(error=said, line=lines[-1]) if lines else said
