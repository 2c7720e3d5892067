"""One file a task. Each registers itself, by `@task` or `@registered`."""

from importlib import import_module
from pkgutil import iter_modules

from ntm_viz.tasks.registry import TASKS, find_task

__all__ = ["TASKS", "find_task"]

_PAPER_ORDER = (
    "copy",
    "repeat_copy",
    "associative_recall",
    "ngrams",
    "priority_sort",
    "addition",
    "multiplication",
    "path",
    "route",
    "stories",
)
for _name in (*_PAPER_ORDER, *(module.name for module in iter_modules(__path__))):
    import_module(f"{__name__}.{_name}")
