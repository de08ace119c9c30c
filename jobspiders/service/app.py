"""The routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from jobspiders.reader import Reader
from jobspiders.service.access import Access
from jobspiders.service.errors import answer_with_problem
from jobspiders.service.jobs import jobs
from jobspiders.service.openapi import description
from jobspiders.service.pastes import Pastes, markup

_PAGE = files("jobspiders.service") / "page"
_SHARED_WITH_THE_REPORT = files("jobspiders.exporters.report")
_ASSET_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_CLOSING_SECONDS = 5


def application(reader: Reader, token: str | None) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        # Every caller has had its answer. Only downloads for those that hung up may still be running.
        await asyncio.wait([asyncio.wrap_future(reader.close())], timeout=_CLOSING_SECONDS)

    async def health(request: Request) -> Response:
        await asyncio.wrap_future(reader.harvest([]))
        return JSONResponse({"status": "ok"})

    routes = [
        Route("/", _page),
        Route("/assets/{name}", _asset),
        Route("/healthz", health),
        Route("/openapi.json", _openapi),
        Route("/v1/parse", Pastes(reader).parse, methods=["POST"]),
        Route("/v1/jobs", partial(jobs, reader.settings)),
        Route("/v1/markup", markup, methods=["POST"]),
    ]
    handlers = dict.fromkeys((HTTPException, Exception), answer_with_problem)
    return Access(Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan), token)


async def _page(request: Request) -> Response:
    return Response((_PAGE / "index.html").read_bytes(), media_type="text/html")


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    for file in (*_PAGE.iterdir(), *_SHARED_WITH_THE_REPORT.iterdir()):
        if file.name == name and (media_type := _ASSET_TYPES.get(name.rpartition(".")[2])):
            return Response(file.read_bytes(), media_type=media_type)
    raise HTTPException(404)


async def _openapi(request: Request) -> Response:
    return JSONResponse(description())
