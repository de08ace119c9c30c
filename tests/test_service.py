"""`scrapy serve`, as a real process."""

import json
import os
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
from jsonschema import Draft202012Validator

from jobspiders.documents import MAX_BYTES
from jobspiders.service.pastes import MOST_WAITING
from tests import test_browser as browser
from tests.documents.files import ADVERT, advert_docx, check_lamp_keeper
from tests.support import crawl, job_page, parse, scrapy, serving
from tools.boards import GreenhouseBoard, openings
from tools.standin import Answer, StandIn, pages

PAGE = "https://jobs.tarnwick.example/jobs/7"
BOARD = GreenhouseBoard("tarnwick", openings(3))
TOKEN = "lamp-oil-and-wick"


class Web(StandIn):
    """Requests to a host whose name starts with "held" get no answer until `release` is set."""

    def __init__(self):
        personal = Answer(job_page(), headers={"Set-Cookie": "who=first"})
        super().__init__(BOARD, pages({PAGE: personal, f"{PAGE}/private": Answer("No", 403)}))
        self.release, self.held = Event(), []

    def answer(self, asked):
        if not asked.host.startswith("held"):
            return super().answer(asked)
        self.held.append(asked)
        self.release.wait(60)
        return Answer(job_page())

    def await_held(self, count):
        deadline = time.monotonic() + 60
        while len(self.held) < count:
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.fixture(scope="module")
def shared_web():
    with Web() as web:
        yield web


@pytest.fixture
def web(shared_web):
    shared_web.release, shared_web.held, shared_web.log = Event(), [], []
    yield shared_web
    shared_web.release.set()


@pytest.fixture(scope="module")
def service(shared_web):
    with serving(shared_web) as service:
        yield service
    assert "Traceback" not in service.running.stderr


def problem(answer):
    assert answer.getheader("Content-Type") == "application/problem+json" and answer.json["detail"]
    return answer.status, answer.json["kind"]


def test_it_answers_as_the_command_does_and_shares_no_cookies(service, web):
    assert service.parse(PAGE).json == service.parse(PAGE).json == parse(web, PAGE).record
    assert service.ask(f"/v1/parse?url={PAGE}", b"").json["url"] == PAGE
    form = service.ask("/v1/parse", f"url={PAGE}&content=", Content_Type="application/x-www-form-urlencoded")
    assert form.json["url"] == PAGE
    assert not any(asked.headers["Cookie"] for asked in web.log)


def test_content_comes_as_json_or_as_the_body(service, web):
    check_lamp_keeper(service.ask("/v1/parse", {"url": None, "content": ADVERT}).json)
    check_lamp_keeper(
        service.ask("/v1/parse", ADVERT.encode("latin-1"), Content_Type="text/plain; charset=latin-1").json
    )
    record = service.ask(f"/v1/parse?url={PAGE}", advert_docx()).json
    check_lamp_keeper(record)
    assert record["url"] == PAGE and not web.log


def test_markup_comes_for_a_paste_or_for_a_record(service):
    record = service.parse(PAGE).json
    markup = service.ask("/v1/markup", record)
    assert (markup.json["@type"], markup.json["title"]) == ("JobPosting", "Lamp Keeper") and "<" not in markup.text
    assert service.ask("/v1/parse?format=jsonld", {"url": PAGE}).text == markup.text
    assert service.parse(PAGE, Accept="application/ld+json").text == markup.text
    assert problem(service.ask("/v1/markup", record | {"locations": [1]})) == (400, "bad_request")


def test_each_error_has_its_status_and_kind(service, web):
    urls = [BOARD.url, f"{PAGE}0", f"{PAGE}/private", "file:///advert.html", web.address]
    expected = [(422, "list"), (422, "not_found"), (502, "blocked"), (400, "refused"), (400, "refused")]
    assert [problem(service.parse(url)) for url in urls] == expected
    for body in ("{", "[]", "{}", '{"url": 7}', json.dumps({"url": PAGE, "settings": "x"}), "[" * 100_000):
        assert problem(service.ask("/v1/parse", body, Content_Type="application/json")) == (400, "bad_request")
    assert problem(service.ask("/v1/parse?fromat=jsonld", {"url": PAGE})) == (400, "bad_request")
    assert [problem(service.ask(path))[0] for path in ("/v1/parse", "/nowhere", "/assets/__init__.py")] == [
        405,
        404,
        404,
    ]


def test_a_body_past_the_limit_is_refused_however_it_is_sent(service):
    body = bytes(MAX_BYTES + 1)
    assert problem(service.ask("/v1/parse", body, Connection="close")) == (413, "too_large")
    assert problem(service.ask("/v1/parse", iter([body[:MAX_BYTES], b"more"]))) == (413, "too_large")


def test_past_its_limit_of_callers_it_is_busy_and_then_recovers(service, web):
    urls = [f"https://held-{number}.example/jobs/7" for number in range(MOST_WAITING)]
    with ThreadPoolExecutor(MOST_WAITING) as pool:
        answers = pool.map(service.parse, urls[:-1])
        web.await_held(MOST_WAITING - 1)
        assert service.parse(PAGE).status == 200
        with socket.create_connection(("127.0.0.1", service.port)) as impatient:
            impatient.sendall(f"POST /v1/parse?url={urls[-1]} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            web.await_held(MOST_WAITING)
            busy = service.parse(PAGE)
            assert problem(busy) == (503, "busy") and busy.getheader("Retry-After")
        assert service.ask("/healthz").status == 200
        assert service.parse(PAGE).status == 200, "a caller that hung up kept its place"
        web.release.set()
        assert [answer.json["url"] for answer in answers] == urls[:-1]


def test_a_heavy_page_holds_up_no_other_caller(service, web):
    duties = "".join(
        f"<div><p>You will tend lamp {number} and keep its log for the harbour.</p></div>" for number in range(3000)
    )
    web.sites.append(pages({f"{PAGE}/heavy": f"<html><body><h1>Lamp Keeper</h1>{duties}</body></html>"}))
    service.parse(PAGE)
    with ThreadPoolExecutor(1) as pool:
        started, waits = time.monotonic(), []
        heavy = pool.submit(service.parse, f"{PAGE}/heavy")
        while not heavy.done():
            asked = time.monotonic()
            assert service.parse(PAGE).status == 200
            waits.append(time.monotonic() - asked)
    assert max(waits) < (time.monotonic() - started) / 2


def test_the_page_and_its_assets_come_under_a_strict_policy(service):
    page = service.ask("/")
    assert "<form" in page.text and "default-src 'none'" in page.getheader("Content-Security-Policy")
    for asset in re.findall(r'(?:src|href)="/?(assets/[^"]+)"', page.text):
        assert service.ask(f"/{asset}").status == 200


def test_the_description_fits_the_answers(service):
    described = service.ask("/openapi.json").json
    answers = described["paths"]["/v1/parse"]["post"]["responses"]
    for answer in (service.parse(PAGE), service.parse(BOARD.url)):
        schema = answers[str(answer.status)]["content"][answer.getheader("Content-Type")]["schema"]
        Draft202012Validator(schema | {"components": described["components"]}).validate(answer.json)


def test_without_a_token_only_this_machine_may_ask(service, web):
    strangers = [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}]
    for headers in [*strangers, {"Host": "other.example"}, {"Host": "127.0.0.1.other.example"}]:
        assert problem(service.parse(PAGE, **headers)) == (403, "forbidden")
    assert not web.log and service.parse(PAGE, Origin=service.address).status == 200
    refused = scrapy(web, "serve", "--host", "192.0.2.1")
    assert refused.code == 2 and "JOBSPIDERS_TOKEN" in refused.last_line
    taken = scrapy(web, "serve", "--port", service.port)
    assert taken.code == 1 and "--port" in taken.last_line


def test_a_token_guards_the_api_and_sigterm_finishes_what_is_in_flight(web):
    with serving(web, "-L", "DEBUG", TOKEN=TOKEN) as service, ThreadPoolExecutor(1) as pool:
        for headers in ({}, {"Authorization": f"Bearer {TOKEN[:-1]}"}, {"Authorization": "Bearer é"}):
            assert problem(service.parse(PAGE, **headers)) == (401, "unauthorized")
        assert service.ask("/", Host="jobs.tarnwick.example").status == 200 and not web.log
        in_flight = pool.submit(service.parse, "https://held.example/jobs/7", Authorization=f"Bearer {TOKEN}")
        web.await_held(1)
        service.running.process.terminate()
        time.sleep(0.3)
        web.release.set()
        assert in_flight.result().json["title"] == "Lamp Keeper"
        ran = service.running.wait()
    assert ran.code == 0 and TOKEN not in ran.stderr and "Traceback" not in ran.stderr


@browser.needs_chromium
@browser.needs_proc
def test_a_browser_that_is_killed_is_replaced():
    with StandIn(browser.app()) as web, serving(web, BROWSER="auto") as service:
        assert service.parse(browser.PAGE).json["title"] == "Lamp Keeper"
        chromium_and_its_driver = browser.descendants(service.running.process.pid)
        assert chromium_and_its_driver
        for pid in chromium_and_its_driver:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        assert service.parse(browser.PAGE).json.get("title") == "Lamp Keeper"


def test_the_catalogue_is_paged_and_filtered(service, web):
    crawl(web, "boards", f"urls={BOARD.url}")
    first = service.ask("/v1/jobs?limit=2&country=gb").json
    rest = service.ask(first["next"]).json
    assert (len(first["jobs"]), len(rest["jobs"]), rest["next"]) == (2, 1, None)
    assert service.ask(f"/v1/jobs?after={rest['revision']}").json["jobs"] == []
    assert problem(service.ask("/v1/jobs?workplace=moon")) == (400, "bad_request")
