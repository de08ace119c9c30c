"""`POST /v1/parse` and `POST /v1/markup`."""

import asyncio
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from scrapy.exceptions import UsageError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from jobspiders.api import ParseError, only_job
from jobspiders.documents import MAX_BYTES
from jobspiders.exporters.base import Record, to_json, to_script_json
from jobspiders.exporters.jsonld import job_posting
from jobspiders.harvest.steps import SHAPE_ERRORS
from jobspiders.reader import Reader, Results
from jobspiders.service.errors import Refusal

MOST_WAITING = 64
UPLOAD_SECONDS = 120
_JSON_LD = "application/ld+json"
_USAGE = 'send JSON such as {"url": "https://..."} or {"content": "..."}, or a file\'s bytes as the body'
# curl's -d calls anything a form, so these are known by how they start.
_JSON_START = re.compile(rb'\s{0,80}\{\s{0,80}"(?:url|content)"')
_FORM_START = re.compile(rb"(?:url|content)=")


@dataclass(frozen=True)
class _Paste:
    url: str | None
    content: str | bytes | None
    media_type: str | None = None


class Pastes:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._waiting = 0

    async def parse(self, request: Request) -> Response:
        if unknown := request.query_params.keys() - {"url", "format"}:
            raise Refusal("bad_request", f"there is no parameter {min(unknown)!r:.60}; there are url and format")
        wants_markup = _wants_markup(request)
        if self._waiting >= MOST_WAITING:
            raise Refusal("busy", f"{MOST_WAITING} pastes are being read; try again in a few seconds")
        self._waiting += 1
        try:
            record = only_job(await self._read(_paste_in(request, await _body(request)), request)).as_record()
        except ParseError as error:
            raise Refusal(error.kind, error.detail) from None
        except UsageError as error:
            raise Refusal("refused", str(error)) from None
        finally:
            self._waiting -= 1
        return _as_markup(record) if wants_markup else Response(to_json(record), media_type="application/json")

    async def _read(self, paste: _Paste, request: Request) -> Results:
        """A caller that hangs up gives back its place, and its remaining requests are not sent."""
        reading = asyncio.wrap_future(self._reader.paste(paste.url, paste.content, paste.media_type))
        hang_up = asyncio.ensure_future(request.receive())
        either: list[asyncio.Future[Any]] = [reading, hang_up]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                raise Refusal("bad_request", "the caller hung up")
            return reading.result()
        finally:
            reading.cancel()
            hang_up.cancel()


async def markup(request: Request) -> Response:
    """For a record that the caller already has, and may have corrected."""
    record = _json_object(await _body(request))
    try:
        if not isinstance(record["title"], str):
            raise TypeError("its title is no text")
        return _as_markup(record)
    except SHAPE_ERRORS as error:
        raise Refusal("bad_request", f"that is not a record as /v1/parse gives it ({error!r:.100})") from None


def _as_markup(record: Record) -> Response:
    return Response(to_script_json(job_posting(record), indented=True), media_type=_JSON_LD)


def _wants_markup(request: Request) -> bool:
    default = "jsonld" if request.headers.get("Accept", "").startswith(_JSON_LD) else "json"
    if (chosen := request.query_params.get("format", default)) not in ("json", "jsonld"):
        raise Refusal("bad_request", "format is json or jsonld")
    return chosen == "jsonld"


async def _body(request: Request) -> bytes:
    too_large = Refusal("too_large", f"the body is over the limit of {MAX_BYTES // 2**20} MB; give the advert alone")
    if int(request.headers.get("Content-Length", 0)) > MAX_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal("bad_request", f"the body did not arrive within {UPLOAD_SECONDS} seconds", 408) from None
    return bytes(body)


def _paste_in(request: Request, body: bytes) -> _Paste:
    media_type, url = request.headers.get("Content-Type", ""), request.query_params.get("url")
    kind = media_type.partition(";")[0].strip().lower()
    fields: dict[str, Any] = {}
    if kind == "multipart/form-data":
        raise Refusal("bad_request", "send the file itself as the body, as in: curl --data-binary @advert.pdf")
    if body and (kind == "application/json" or _JSON_START.match(body)):
        fields = _json_object(body)
    elif kind == "application/x-www-form-urlencoded" and _FORM_START.match(body):
        fields = dict(parse_qsl(body.decode(errors="replace")))
    elif body:
        return _Paste(url or None, body, media_type)
    for name, value in fields.items():
        if name not in ("url", "content") or not isinstance(value, str | None):
            raise Refusal("bad_request", f"{name!r:.60} is unknown or is no text; {_USAGE}")
    given = {name: value for name, value in [("url", url), *fields.items()] if value and not value.isspace()}
    if not given:
        raise Refusal("bad_request", f"there is no URL and no content; {_USAGE}")
    return _Paste(given.get("url"), given.get("content"))


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_request", f"the body is not valid JSON ({error!s:.100})") from None
    if not isinstance(value, dict):
        raise Refusal("bad_request", "the body is not a JSON object")
    return value
