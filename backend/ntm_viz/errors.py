"""Refusals: what is wrong with a request, in which field, and what would work."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ntm_viz.messages import MESSAGES

MAX_QUOTED_CHARACTERS = 600
MAX_UNION_BRANCHES = 4
_BOUNDS = {"greater_than_equal": ("too_low", "ge"), "less_than_equal": ("too_high", "le")}


class Refusal(ValueError):
    """Input that cannot be run. `code` and `context` let a client word it in its own language."""

    def __init__(self, code: str, field: str = "", **context: str | float) -> None:
        self.code = code
        self.field = _printable(field)
        self.context = {
            name: _printable(value) if isinstance(value, str) else value
            for name, value in context.items()
        }
        self.message = MESSAGES[code].format(**self.context)
        super().__init__(f"{self.field}: {self.message}" if field else self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        """An exception is otherwise rebuilt from its message, which is no code."""
        return partial(type(self), self.code, self.field, **self.context), ()


class NotFound(Refusal):
    """No model or training has that name."""


class TooLarge(Refusal):
    """The request itself is over the limit."""


class Busy(Refusal):
    """The same request would work later."""


class Forbidden(Refusal):
    """Switched off on this server, or for this caller."""


def _printable(text: str) -> str:
    """Users' text as it can be quoted: short, and with no half of a surrogate pair."""
    return text[:MAX_QUOTED_CHARACTERS].encode(errors="replace").decode()


def refusal_from(errors: Iterable[Mapping[str, Any]], prefix: str = "") -> Refusal:
    """The most telling of pydantic's errors: for a union, the branch that got furthest."""
    first, *others = islice(errors, MAX_UNION_BRANCHES)
    branches = [first, *(other for other in others if other["loc"][:1] == first["loc"][:1])]
    error = max(branches, key=lambda error: (len(error["loc"]), "_type" not in error["type"]))
    # Pydantic puts the branch of a union in the path, as in "list[float]" or "constrained-str".
    path = [
        str(part)
        for part in error["loc"]
        if error["type"] == "extra_forbidden" or not _names_a_type(str(part))
    ]
    field = ".".join(filter(None, [prefix, *path]))
    if error["type"] == "extra_forbidden":
        return Refusal("unknown_field", field)
    if error["type"] in _BOUNDS:
        code, bound = _BOUNDS[error["type"]]
        return Refusal(code, field, limit=f"{error['ctx'][bound]:.10g}")
    return Refusal("invalid", field, reason=error["msg"].removeprefix("Value error, "))


def _names_a_type(part: str) -> bool:
    return "[" in part or part.startswith("constrained-") or part in ("float", "int", "str")


Schema = TypeVar("Schema", bound=BaseModel)


def validated(schema: type[Schema], data: object, prefix: str = "") -> Schema:
    """Check data against a schema, and refuse it as everything else is refused."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise refusal_from(error.errors(include_input=False), prefix) from None
