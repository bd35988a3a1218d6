"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import json
from starlette.exceptions import HTTPException

from parabox.wire import Problem
from parabox_core.errors import LimitError, ParaboxError, SetupError, StageUnavailableError
from parabox_core.logs import request_id

MEDIA_TYPE = "application/problem+json"
RETRY_SOON = {"Retry-After": "1"}

_ERRORS: dict[type[Exception], tuple[int, str, Mapping[str, str]]] = {
    StageUnavailableError: (503, "unavailable", RETRY_SOON),
    SetupError: (422, "setup", {}),
    LimitError: (413, "limit", {}),
}
_CODES = {
    401: "key",
    404: "missing",
    413: "limit",
    421: "key",
    429: "rate",
    500: "internal",
    503: "unavailable",
}


def problem(
    status: int, detail: str, code: str = "", headers: Mapping[str, str] | None = None
) -> Response:
    code = code or _CODES.get(status, "input")
    # An error may quote text that no encoding can hold, such as half of a surrogate pair.
    detail = detail.encode(errors="backslashreplace").decode()
    body = Problem(HTTPStatus(status).phrase, status, detail, code, request_id.get())
    return Response(json.encode(body), status, headers, MEDIA_TYPE)


def add_problem_handlers(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, headers=error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return problem(422, f"{'.'.join(map(str, fault['loc']))[:200]}: {fault['msg']}")

    @app.exception_handler(ParaboxError)
    async def failed(request: Request, error: ParaboxError) -> Response:
        status, code, headers = _ERRORS.get(type(error), (422, "input", {}))
        return problem(status, str(error), code, headers)
