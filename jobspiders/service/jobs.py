"""`GET /v1/jobs`: the store's jobs, a page at a time."""

from scrapy.settings import BaseSettings
from starlette.requests import Request
from starlette.responses import Response

from jobspiders.catalogue import BadQuery, jobs_page
from jobspiders.exporters.base import to_json
from jobspiders.service.errors import Refusal
from jobspiders.store import StoreError


def jobs(settings: BaseSettings, request: Request) -> Response:
    """It blocks, so Starlette runs it on a thread."""
    try:
        page = jobs_page(settings, request.query_params.multi_items())
    except BadQuery as error:
        raise Refusal("bad_request", str(error)) from None
    except StoreError as error:
        raise Refusal("failed", str(error)) from None
    body = {"jobs": page.jobs, "next": page.next and f"/v1/jobs?{page.next}", "revision": page.revision}
    return Response(to_json(body), media_type="application/json")
