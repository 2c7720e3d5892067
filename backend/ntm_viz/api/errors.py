"""Every error as JSON in FastAPI's `detail` form. No error echoes the input, which may be NaN."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ntm_viz.errors import Busy, Forbidden, NotFound, Refusal, TooLarge, refusal_from

RETRY_SECONDS = 2
STATUSES = {Forbidden: 403, NotFound: 404, TooLarge: 413, Busy: 429}
MEANINGS = {
    403: "Switched off on this server, or sent by another website.",
    404: "No such model or training.",
    413: "The body is over the limit.",
    422: "The request cannot be run; the message says what would work.",
    429: "Too much is under way. Try again after `Retry-After` seconds.",
}


class ErrorDetail(BaseModel):
    """One fault."""

    loc: list[str | int] = Field(description="The path to the field at fault.")
    msg: str
    type: str = Field(description="A stable code.")
    cause: str = Field("", description="The code of the message: `type`, or a finer one.")
    ctx: dict[str, str | float] = Field(description="The values in the message.")


class ErrorReply(BaseModel):
    """Any refusal."""

    detail: list[ErrorDetail]


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    return {code: {"model": ErrorReply, "description": MEANINGS[code]} for code in statuses}


def stream_refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """FastAPI would describe an event stream's refusals as event streams too."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    return {code: {"content": content, "description": MEANINGS[code]} for code in statuses}


def error_response(refusal: Refusal, status: int | None = None) -> JSONResponse:
    return JSONResponse(
        {"detail": [refusal._to_detail()]},
        status or STATUSES.get(type(refusal), 422),
        {"Retry-After": str(RETRY_SECONDS)} if isinstance(refusal, Busy) else None,
    )


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        return error_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return error_response(Refusal("not_json", position=first["loc"][-1]))
        if isinstance(error.body, bytes) or (first["type"], first["loc"]) == ("missing", ("body",)):
            return error_response(Refusal("needs_json_header"))
        return error_response(refusal_from(e | {"loc": e["loc"][1:]} for e in error.errors()))

    @app.exception_handler(HTTPException)
    async def framework_error(request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == 400:
            return error_response(Refusal("unreadable_json"))
        route = f"{request.method} {request.url.path}"
        refusal = Refusal("no_such_route", route=route, reason=error.detail)
        response = error_response(refusal, error.status_code)
        response.headers.update(error.headers or {})
        return response
