"""The API's description, around the record's own JSON Schema."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from jobspiders import __version__
from jobspiders.catalogue import PARAMETERS
from jobspiders.service.errors import STATUSES

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_RECORD = {"$ref": "#/components/schemas/Record"}
_POSTING = {"type": "object", "description": "A schema.org JobPosting, safe inside a <script> element"}
_PROBLEM = {
    "type": "object",
    "required": ["kind", "detail"],
    "properties": {"title": _TEXT, "status": {"type": "integer"}, "kind": {"enum": list(STATUSES)}, "detail": _TEXT},
}


@cache
def description() -> Json:
    schema = files("jobspiders.data").joinpath("record.schema.json").read_text(encoding="utf-8")
    record = json.loads(schema.replace("#/$defs/", "#/components/schemas/"))
    parts = record.pop("$defs", {})
    return {
        "openapi": "3.1.0",
        "info": {"title": "jobspiders", "version": __version__},
        "paths": {
            "/v1/parse": {"post": _parse()},
            "/v1/markup": {"post": _markup()},
            "/v1/jobs": {"get": _jobs()},
            "/healthz": {"get": {"summary": "Whether the service is ready", "security": [], "responses": _gives({})}},
        },
        "security": [{}, {"token": []}],
        "components": {
            "schemas": {"Record": record, **parts, "Problem": _PROBLEM},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parse() -> Json:
    paste = {"type": "object", "properties": {"url": _TEXT, "content": _TEXT}, "additionalProperties": False}
    file = {"type": "string", "format": "binary", "description": "HTML, text, Markdown, PDF or DOCX"}
    return {
        "operationId": "parse",
        "summary": "Read one posting, from its URL or from content in hand",
        "parameters": [_query("url", _TEXT), _query("format", {"enum": ["json", "jsonld"]})],
        "requestBody": _content({"application/json": paste, "application/octet-stream": file}),
        "responses": _gives({"application/json": _RECORD, "application/ld+json": _POSTING}, 400, 413, 422, 502, 503),
    }


def _markup() -> Json:
    return {
        "operationId": "markup",
        "summary": "Turn a record into JobPosting markup",
        "requestBody": _content({"application/json": _RECORD}),
        "responses": _gives({"application/ld+json": _POSTING}, 400, 413),
    }


def _jobs() -> Json:
    jobs, path = {"type": "array", "items": _RECORD}, {"type": ["string", "null"]}
    page = {"type": "object", "properties": {"jobs": jobs, "next": path, "revision": {"type": "integer"}}}
    return {
        "operationId": "jobs",
        "summary": "A page of the store's jobs. `next` is the path of the one after it",
        "parameters": [_query(name, _TEXT) | {"description": meaning} for name, meaning in PARAMETERS.items()],
        "responses": _gives({"application/json": page}, 400, 502),
    }


def _query(name: str, schema: Json) -> Json:
    return {"name": name, "in": "query", "schema": schema}


def _content(schemas: Json) -> Json:
    return {"content": {media_type: {"schema": schema} for media_type, schema in schemas.items()}}


def _gives(schemas: Json, *errors: int) -> Json:
    problem = _content({"application/problem+json": {"$ref": "#/components/schemas/Problem"}})
    answers = {"200": {"description": "OK", **_content(schemas)}}
    for status in sorted([*errors, 401, 403] if errors else []):
        answers[str(status)] = {"description": ", ".join(k for k, its in STATUSES.items() if its == status), **problem}
    return answers
