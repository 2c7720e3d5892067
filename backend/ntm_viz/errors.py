"""Refusals: what is wrong with a request, in which field, and what would work."""

import errno
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError

from ntm_viz.messages import MESSAGES
from ntm_viz.messages._codes import CODE_OF_CAUSE, CODES_WITH_REASON

MAX_QUOTED_CHARACTERS = 600
MAX_UNION_BRANCHES = 4
# Pydantic's kinds of error that have a limit: our cause, and pydantic's name for the limit.
_BOUNDS = {
    "greater_than_equal": ("too_low", "ge"),
    "less_than_equal": ("too_high", "le"),
    "greater_than": ("not_above", "gt"),
    "less_than": ("not_below", "lt"),
    "too_short": ("too_few_entries", "min_length"),
    "too_long": ("too_many_entries", "max_length"),
    "string_too_short": ("too_few_characters", "min_length"),
    "string_too_long": ("too_many_characters", "max_length"),
}
# Its other kinds, by their whole name or else by their first word, as in int_type and int_parsing.
_KINDS = {
    "extra_forbidden": "unknown_field",
    "missing": "missing_field",
    "finite_number": "not_finite",
    "string_unicode": "broken_text",
    "string_pattern_mismatch": "wrong_characters",
    "int": "needs_whole_number",
    "float": "needs_number",
    "string": "needs_text",
    "bool": "needs_true_or_false",
    "list": "needs_list",
    "tuple": "needs_list",
    "dict": "needs_object",
    "model": "needs_object",
    "dataclass": "needs_object",
}
_WRITE_ERRORS = {
    errno.ENOSPC: "disk_full",
    errno.EACCES: "folder_read_only",
    errno.EPERM: "folder_read_only",
    errno.EROFS: "folder_read_only",
}


class Refusal(ValueError):
    """Input that cannot be run.

    `code` is stable. `cause` may be finer: with `context`, it lets a client word the message in
    its own language. Either may be given as `code`.
    """

    def __init__(self, code: str, field: str = "", **context: str | float) -> None:
        self.cause = code
        self.field = _printable(field)
        self.context = {
            name: _printable(value) if isinstance(value, str) else value
            for name, value in context.items()
        }
        self.message = MESSAGES[code].format(**self.context)
        self._coded(CODE_OF_CAUSE.get(code, code))
        super().__init__(f"{self.field}: {self.message}" if field else self.message)

    def _to_detail(self) -> dict[str, Any]:
        """As one entry of an error reply's `detail`."""
        parts = self.field.split(".") if self.field else []
        path = [int(part) if part.isascii() and part.isdigit() else part for part in parts]
        detail = {"loc": ["body", *path], "msg": str(self), "type": self.code}
        return detail | {"cause": self.cause, "ctx": self.context}

    def _coded(self, code: str, **context: str | float) -> Self:
        """Set the stable code, and add the values that go with it."""
        self.code = code
        self.context |= context
        if code in CODES_WITH_REASON:
            self.context.setdefault("reason", self.message.removesuffix("."))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """An exception is otherwise rebuilt from its message, which is no code."""
        return partial(type(self), self.cause, self.field, **self.context), (), vars(self)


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
    kind, context = error["type"], error.get("ctx", {})
    if kind in _BOUNDS:
        code, bound = _BOUNDS[kind]
        return Refusal(code, field, limit=f"{context[bound]:.10g}")
    if kind in ("literal_error", "enum"):
        return Refusal("not_a_choice", field, known=context["expected"].replace(" or ", ", "))
    if isinstance(inner := context.get("error"), Refusal):
        field = ".".join(filter(None, [field, inner.field]))
        return Refusal(inner.cause, field, **inner.context)._coded("invalid")
    if kind == "value_error":  # A validator in a user's own task gives its own reason.
        return Refusal("invalid", field, reason=str(inner))
    return Refusal(_KINDS.get(kind) or _KINDS.get(kind.partition("_")[0], "not_allowed"), field)


def _write_refusal(error: OSError) -> Refusal:
    """Why a model could not be saved. Only a rare cause is left in the system's own words."""
    return Refusal(_WRITE_ERRORS.get(error.errno or 0, "cannot_write"), reason=str(error.strerror))


def _names_a_type(part: str) -> bool:
    return "[" in part or part.startswith("constrained-") or part in ("float", "int", "str")


Schema = TypeVar("Schema", bound=BaseModel)


def validated(schema: type[Schema], data: object, prefix: str = "") -> Schema:
    """Check data against a schema, and refuse it as everything else is refused."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise refusal_from(error.errors(include_input=False), prefix) from None
