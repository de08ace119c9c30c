"""Errors as RFC 9457 problem details, with a `kind` for programs."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from jobspiders.exporters.base import to_json

STATUSES = {
    "bad_request": 400,
    "refused": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "too_large": 413,
    "closed": 422,
    "not_found": 422,
    "list": 422,
    "not_a_job": 422,
    "blocked": 502,
    "failed": 502,
    "busy": 503,
}
_HEADERS = {"unauthorized": {"WWW-Authenticate": "Bearer"}, "busy": {"Retry-After": "5"}}


class Refusal(HTTPException):
    def __init__(self, kind: str, detail: str, status: int | None = None) -> None:
        super().__init__(status or STATUSES[kind], detail, _HEADERS.get(kind))
        self.kind = kind


def problem(error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = Refusal("failed", "a bug in the service; its log has the cause", 500)
    body = {
        "title": HTTPStatus(error.status_code).phrase,
        "status": error.status_code,
        "kind": getattr(error, "kind", "bad_request"),  # the router's own 404 and 405 have none
        "detail": error.detail,
    }
    return Response(to_json(body), error.status_code, error.headers, "application/problem+json")


async def answer_with_problem(request: Request, error: Exception) -> Response:
    return problem(error)
