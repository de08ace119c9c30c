"""Rendering, in a real Chromium. It has no network, and every server here is the test's own, on loopback."""

import json
import os
import select
import shutil
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support import Running, crawl, job_page, parse
from tools.standin import Answer, StandIn, pages

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="processes are read from /proc")

SITE = "https://jobs.quay.example"
PAGE = f"{SITE}/#/job/7"
API = f"{SITE}/api/jobs/7"
DUTIES = ["trim the wicks", "wind the clockwork", "polish the lenses", "log each passing ship", "sound the fog horn"]
ADVERT = (
    "<h1>Lamp Keeper</h1><div class='job-description'><h2>Responsibilities</h2>"
    + "".join(
        f"<p>You will {duty} on every watch, in fair weather and foul, and hand over to the next keeper with a full "
        "account of what was done, what is left to do and what the stores need from the mainland.</p>"
        for duty in DUTIES
    )
    + "<h2>Requirements</h2><ul><li>Two years of experience at sea</li><li>A head for heights</li></ul></div>"
    "<a href='/apply'>Apply now</a>"
)
SHELL = (
    "<html><head><title>Careers</title><link rel='stylesheet' href='/app.css'></head><body><div id='app'></div>"
    "<noscript>You need to enable JavaScript to run this app.</noscript><script src='/app.js'></script></body></html>"
)
LIBRARY = """
const load = (url, options) => fetch(url, options).then(answer => answer.json());
const show = (job, root = document.getElementById("app")) => { root.innerHTML = job.html };
"""
SHOW_JOB = "load('/api/jobs/' + location.hash.split('/').pop()).then(show);"


def script(code):
    return Answer(LIBRARY + code, headers={"Content-Type": "text/javascript"})


def slow_job(seconds):
    return Answer(json.dumps({"html": ADVERT}), delay=seconds)


def app(code=SHOW_JOB, more=None):
    """A site that is empty until `code` has run."""
    job = Answer.json({"html": ADVERT})
    return pages({f"{SITE}/": SHELL, f"{SITE}/app.js": script(code), API: job, **(more or {})})


def render(web, *flags, url=PAGE, **settings):
    ran = parse(web, url, *flags, **{"BROWSER": "auto", **settings})
    assert "Traceback" not in ran.stderr, ran.stderr
    return ran


def assert_read(ran):
    assert ran.record["title"] == "Lamp Keeper"
    assert all(duty in ran.record["description_text"] for duty in DUTIES)


def urls(web):
    return [asked.url for asked in web.log]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class TellsOfPlaywright:
    """An add-on that says, as the run ends, whether Playwright was imported."""

    @classmethod
    def from_crawler(cls, crawler):
        from scrapy.signals import engine_stopped

        crawler.signals.connect(lambda: print("playwright" in sys.modules, file=sys.stderr), engine_stopped, weak=False)
        return cls()


def test_a_page_that_needs_no_browser_does_not_pay_for_one():
    with StandIn(pages({f"{SITE}/jobs/1": job_page()})) as web:
        ran = render(web, url=f"{SITE}/jobs/1", addons=["tests.test_browser.TellsOfPlaywright"])
    assert (ran.record["title"], ran.last_line) == ("Lamp Keeper", "False")


@pytest.mark.parametrize(
    ("browser", "says"),
    [
        ("off", "set JOBSPIDERS_BROWSER=auto"),
        ("/no/such/chromium", "JOBSPIDERS_BROWSER=/no/such/chromium is no program"),
        (shutil.which("false"), "did not start"),
        ("auto", "no Chromium was found"),
    ],
)
def test_without_a_browser_a_shell_is_blocked_in_one_line(browser, says, tmp_path):
    nothing_installed = {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    with StandIn(app()) as web:
        ran = render(web, BROWSER=browser, environment=nothing_installed)
    assert (ran.code, ran.stdout, len(ran.stderr.splitlines())) == (5, "", 1) and says in ran.last_line


@needs_chromium
class TestReading:
    def test_a_hash_route_is_rendered_through_the_proxy_and_nothing_else_is_asked_for(self):
        with StandIn(app(SHOW_JOB + "new Image().src = '/logo.png'")) as web:
            ran = render(web, BROWSER=shutil.which("chromium"))
        assert_read(ran)
        assert ran.record["url"] == PAGE
        assert set(urls(web)) == {f"{SITE}/", f"{SITE}/app.js", API}
        assert all(asked.headers["User-Agent"].startswith("jobspiders/") for asked in web.log)

    def test_it_waits_for_a_timer_and_then_for_a_slow_answer(self):
        code = f"app.innerText = 'Loading'; setTimeout(() => {{ {SHOW_JOB} }}, 1500)"
        with StandIn(app(code, {API: slow_job(4)})) as web:
            assert_read(render(web))

    def test_a_stalled_script_does_not_hold_up_a_page_that_is_whole(self):
        stall = "document.head.append(Object.assign(document.createElement('script'), {src: '/stall.js'}));"
        with StandIn(app(stall + SHOW_JOB, {f"{SITE}/stall.js": Answer(delay=200)})) as web:
            assert_read(render(web, BROWSER_TIMEOUT=200))

    def test_redirects_keep_the_route(self):
        old = "https://old.quay.example/"
        moved = {API: Answer.redirect(f"{SITE}/v2/7"), f"{SITE}/v2/7": Answer.json({"html": ADVERT})}
        with StandIn(app(more={old: Answer.redirect(f"{SITE}/"), **moved})) as web:
            assert_read(render(web, url=f"{old}#/job/7"))

    def test_a_post_to_another_host_carries_its_body_and_headers(self):
        def api(asked):
            if asked.method == "POST" and (asked.json(), asked.headers["X-Tenant"]) == ({"id": 7}, "quay"):
                return Answer.json({"html": ADVERT}, **{"Access-Control-Allow-Origin": "*"})
            return None

        options = "{method: 'POST', body: JSON.stringify({id: 7}), headers: {'X-Tenant': 'quay'}}"
        with StandIn(app(f"load('https://api.quay.example/job', {options}).then(show)"), api) as web:
            assert_read(render(web))

    def test_cookies_pass_between_the_server_and_the_scripts(self):
        def site(asked):
            cookies = asked.headers.get("Cookie", "")
            if asked.path == "/" and not cookies:
                return Answer(SHELL, headers={"Set-Cookie": "token=t1; Path=/"})
            if asked.url == API and sorted(cookies.split("; ")) != ["echo=t1", "token=t1"]:
                return Answer(status=403)
            return None

        with StandIn(site, app("document.cookie = document.cookie.replace('token', 'echo');" + SHOW_JOB)) as web:
            assert_read(render(web))

    def test_the_text_of_a_web_component_is_read(self):
        code = "const root = app.attachShadow({mode: 'open'}); load('/api/jobs/7').then(job => show(job, root))"
        with StandIn(app(code)) as web:
            assert_read(render(web))

    def test_a_harvest_obeys_robots_txt_and_shares_scripts_between_pages(self):
        jobs = {
            f"{SITE}/api/jobs/{n}": Answer.json({"html": ADVERT.replace("Keeper", f"Keeper {n}")}) for n in "123456"
        }
        rules = {f"{SITE}/robots.txt": "User-agent: *\nDisallow: /track"}
        with StandIn(app(SHOW_JOB + "fetch('/track')", jobs | rules)) as web:
            ran = crawl(web, "boards", "urls=" + ",".join(f"{SITE}/#/job/{n}" for n in "123456"), BROWSER="auto")
        assert sorted(record["title"] for record in ran.records) == [f"Lamp Keeper {n}" for n in "123456"]
        assert f"{SITE}/track" not in urls(web) and urls(web).count(f"{SITE}/app.js") < 6

    def test_a_throttled_request_waits_and_the_host_limit_holds(self):
        throttle = iter([Answer(status=429, headers={"Retry-After": "1"})])

        def site(asked):
            if asked.path == "/part":
                return Answer(delay=0.2)
            return next(throttle, None) if asked.url == API else None

        parts = "for (let n = 0; n < 30; n++) fetch('/part?' + n);"
        with StandIn(site, app(parts + SHOW_JOB)) as web:
            assert_read(render(web))
        first, second = (asked.at for asked in web.log if asked.url == API)
        assert second - first >= 1 and web.most_in_flight["jobs.quay.example"] <= 8


@needs_chromium
class TestFailing:
    @pytest.mark.parametrize(("status", "code"), [(500, 1), (403, 5)])
    def test_a_page_whose_data_fails_is_not_taken_for_a_closed_job(self, status, code):
        with StandIn(app(more={API: Answer(status=status)})) as web:
            ran = render(web)
        assert ran.code == code and f"HTTP {status}" in ran.last_line

    def test_a_job_that_its_api_no_longer_has_is_closed(self):
        code = "load('/api/jobs/8').catch(() => show({html: '<h1>This job is no longer available</h1>'}))"
        with StandIn(app(code)) as web:
            assert render(web).code == 3

    @pytest.mark.parametrize("code", ["while (true);", "load('/stall').then(show)"])
    def test_the_time_limit_holds(self, code):
        with StandIn(app(code, {f"{SITE}/stall": Answer(delay=200)})) as web:
            ran = render(web, BROWSER_TIMEOUT=3)
        assert ran.code == 1 and "JOBSPIDERS_BROWSER_TIMEOUT" in ran.last_line

    @pytest.mark.parametrize(
        "code",
        [
            "load('/big').then(show)",
            "app.innerText = 'word '.repeat(30000)",
            "(async () => { for (let n = 0; n < 5; n++) await fetch('/half?' + n) })()",
        ],
        ids=["one answer", "the page", "all answers"],
    )
    def test_the_size_limit_holds(self, code):
        sizes = {"/big": 150_000, "/half": 50_000}
        with StandIn(lambda asked: asked.path in sizes and Answer("x" * sizes[asked.path]), app(code)) as web:
            ran = render(web, "-s", "DOWNLOAD_MAXSIZE=100000")
        assert ran.code == 1 and "size limit" in ran.last_line

    def test_a_page_cannot_make_endless_requests(self):
        with StandIn(lambda asked: asked.path == "/n" and Answer("1")) as web:
            web.sites.append(app("for (let n = 0; n < 400; n++) fetch('/n?' + n)"))
            ran = render(web, BROWSER_TIMEOUT=90)
        assert ran.code == 1 and "over 300 requests" in ran.last_line and len(web.log) <= 301


@needs_chromium
class TestGuard:
    @pytest.mark.parametrize(
        "code",
        [
            "load('INSIDE').then(show)",
            "load('/bounce').then(show)",
            "import('/bounce')",
            "location = 'INSIDE'",
            "location = '/bounce'",
        ],
    )
    def test_a_private_address_is_refused(self, code):
        with StandIn() as web:
            inside = f"{web.address}/inside"
            web.sites = [app(code.replace("INSIDE", inside), {f"{SITE}/bounce": Answer.redirect(inside)})]
            ran = render(web)
        assert ran.code == 1 and "JOBSPIDERS_ALLOW_PRIVATE" in ran.last_line and inside not in urls(web)

    def test_a_loopback_site_is_rendered_once_it_is_allowed(self):
        answers = {"/": Answer(SHELL), "/app.js": script(SHOW_JOB), "/api/jobs/7": Answer.json({"html": ADVERT})}
        with StandIn(lambda asked: answers.get(asked.path)) as web:
            direct = {"http_proxy": "", "https_proxy": ""}
            assert_read(render(web, url=f"{web.address}/#/job/7", environment=direct, ALLOW_PRIVATE=1))

    def test_what_is_not_relayed_opens_no_connection(self):
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind(("127.0.0.1", 0))
            code = """
              const url = 'http://127.0.0.1:<tcp>/', add = (tag, keys) =>
                document.body.append(Object.assign(document.createElement(tag), keys));
              new WebSocket('ws://127.0.0.1:<tcp>/');
              new EventSource(url);
              navigator.sendBeacon(url);
              open(url);
              for (const tag of ['img', 'iframe', 'video']) add(tag, {src: url});
              for (const rel of ['preconnect', 'prefetch']) add('link', {rel, href: url});
              for (const Kind of [Worker, SharedWorker]) new Kind(URL.createObjectURL(new Blob([`fetch('${url}')`])));
              const urls = ['stun:127.0.0.1:<udp>', 'turn:127.0.0.1:<tcp>?transport=tcp'];
              const peer = new RTCPeerConnection({iceServers: [{urls, username: 'u', credential: 'c'}]});
              peer.createDataChannel('');
              peer.setLocalDescription();
              load('/api/jobs/7').then(show);
            """.replace("<tcp>", str(tcp.getsockname()[1])).replace("<udp>", str(udp.getsockname()[1]))
            # A page on loopback, so that Chromium's own rules for local networks are not what stops it.
            answers = {"/": Answer(SHELL), "/app.js": script(code), "/api/jobs/7": slow_job(4)}
            with StandIn(lambda asked: answers.get(asked.path)) as web:
                assert_read(render(web, url=f"{web.address}/#/job/7", ALLOW_PRIVATE=1))
            assert select.select([tcp, udp], [], [], 0)[0] == []


@needs_chromium
@needs_proc
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL])
def test_chromium_listens_on_no_port_and_ends_with_the_run(ending):
    with StandIn(app(more={API: slow_job(3)})) as web:
        run = Running(web, "parse", PAGE, BROWSER="auto")
        wait_until(lambda: API in urls(web))
        family = descendants(run.process.pid)
        assert len(family) > 3 and not listening_sockets() & sockets_of([run.process.pid, *family])
        if ending:
            os.kill(run.process.pid, ending)
        assert "Traceback" not in run.wait().stderr
    wait_until(lambda: not family & living().keys(), seconds=20)


def living():
    """Each process, with its parent."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def descendants(pid):
    parents, family = living(), {pid}
    while children := {child for child, parent in parents.items() if parent in family} - family:
        family |= children
    return family - {pid}


def sockets_of(pids):
    links = set()
    for pid in pids:
        with suppress(OSError):
            for descriptor in Path(f"/proc/{pid}/fd").iterdir():
                with suppress(OSError):
                    links.add(str(descriptor.readlink()))
    return links


def listening_sockets():
    rows = [row.split() for table in Path("/proc/net").glob("tcp*") for row in table.read_text().splitlines()[1:]]
    return {f"socket:[{row[9]}]" for row in rows if row[3] == "0A"}


def test_a_browser_gets_no_secret_and_runs_no_page_without_its_sandbox():
    with TemporaryDirectory() as folder, StandIn(app()) as web:
        Path(folder).chmod(0o777)
        program, seen = Path(folder) / "chromium", Path(folder) / "seen"
        program.write_text(f'#!/bin/sh\necho "$(id -u) $* $(env)" >> {seen}\necho "No usable sandbox!" >&2\nexit 1\n')
        program.chmod(0o755)
        ran = render(web, BROWSER=program, LLM_API_KEY="invented-key")
        assert ran.code == 5 and "JOBSPIDERS_BROWSER_SANDBOX=0" in ran.last_line
        said = seen.read_text()
        assert not said.startswith("0 ") and "--no-sandbox" not in said
        assert "invented-key" not in said and web.address not in said
        seen.unlink()
        render(web, BROWSER=program, BROWSER_SANDBOX=0)
        assert "--no-sandbox" in seen.read_text()
