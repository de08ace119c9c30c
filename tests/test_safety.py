"""A pasted URL comes from a stranger. End to end, only this test's own loopback server is ever the target."""

import gzip
import socket

import pytest

from jobspiders.middlewares.addresses import is_private_host
from tests.support import job_page, parse
from tools.standin import Answer, StandIn, pages

PAGE = "https://quay.example/jobs/1"
DIRECT = {"http_proxy": "", "https_proxy": ""}
PRIVATE = """
    127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 0 0.0.0.0 127.0.0.1. %31%32%37.0.0.1 10.1.2.3 172.16.0.9
    192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 ::1 [::1] :: ::ffff:127.0.0.1 ::ffff:a00:1 ::10.0.0.1
    64:ff9b::a00:1 2002:a00:1:: fe80::1 fe80::1%25eth0 fc00::1 fec0::1 ff02::1 localhost LOCALHOST. app.localhost
    intranet printer.local db.internal
"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_a_private_host_is_known_in_any_spelling(host):
    assert is_private_host(host)


@pytest.mark.parametrize(
    "host",
    [
        "example.com",
        "localhost.example.com",
        "10.example.com",
        "93.184.216.34",
        "2606:2800:220:1::1",
        "::ffff:5db8:d822",
    ],
)
def test_a_public_host_is_allowed(host):
    assert not is_private_host(host)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_loopback_is_refused_until_it_is_allowed(host):
    with StandIn(lambda asked: Answer(job_page())) as web:
        url = web.address.replace("127.0.0.1", host) + "/jobs/1"
        ran = parse(web, url, environment=DIRECT)
        assert (ran.code, web.log) == (1, []) and "JOBSPIDERS_ALLOW_PRIVATE" in ran.last_line
        assert parse(web, url, environment=DIRECT, ALLOW_PRIVATE=1).record["title"] == "Lamp Keeper"


class NamesResolveToLoopback:
    """An add-on that answers every DNS question of the process under test with loopback."""

    @classmethod
    def update_pre_crawler_settings(cls, settings):
        real = socket.getaddrinfo
        socket.getaddrinfo = lambda host, *rest, **named: real("127.0.0.1", *rest, **named)
        socket.gethostbyname = lambda host: "127.0.0.1"


class NoGuardMiddleware:
    @classmethod
    def update_pre_crawler_settings(cls, settings):
        settings["DOWNLOADER_MIDDLEWARES"]["jobspiders.middlewares.guard.AddressGuardMiddleware"] = None


@pytest.mark.parametrize(("more", "by_middleware"), [([], True), (["tests.test_safety.NoGuardMiddleware"], False)])
def test_a_name_that_resolves_to_loopback_is_refused_by_the_middleware_and_by_the_resolver_alone(more, by_middleware):
    with StandIn(lambda asked: Answer(job_page())) as web:
        url = web.address.replace("127.0.0.1", "quay.example") + "/jobs/1"
        options = {"environment": DIRECT, "addons": ["tests.test_safety.NamesResolveToLoopback", *more]}
        ran = parse(web, url, **options)
        assert (ran.code, web.log, "JOBSPIDERS_ALLOW_PRIVATE" in ran.last_line) == (1, [], by_middleware)
        assert parse(web, url, **options, ALLOW_PRIVATE=1).code == 0


@pytest.mark.parametrize("by_refresh", [False, True])
def test_a_redirect_cannot_lead_to_a_private_address(by_refresh):
    with StandIn() as web:
        inside = f"{web.address}/jobs/1"
        refresh = Answer(f'<meta http-equiv="refresh" content="0; url={inside}">')
        web.sites = [pages({PAGE: refresh if by_refresh else Answer.redirect(inside), inside: job_page()})]
        ran = parse(web, PAGE)
    assert (ran.code, [asked.url for asked in web.log]) == (1, [PAGE]) and "private" in ran.last_line


def test_a_redirect_cannot_lead_to_a_file():
    with StandIn() as web:
        (web.folder / "job.html").write_text(job_page())
        web.sites = [pages({PAGE: Answer.redirect((web.folder / "job.html").as_uri())})]
        ran = parse(web, PAGE)
    assert (ran.code, ran.records) == (1, [])


def test_a_certificate_is_verified():
    with StandIn(pages({PAGE: job_page()})) as web:
        ran = parse(web, PAGE, environment={"SSL_CERT_FILE": ""})
    assert (ran.code, web.log) == (1, []) and "certificate" in ran.last_line and "Traceback" not in ran.stderr


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: Answer(gzip.compress(bytes(1 << 24)) * 5, headers={"Content-Encoding": "gzip"}), "size limit"),
        (lambda: Answer(bytes(65 << 20)), "size limit"),
        (lambda: Answer.redirect(PAGE), "redirected more than"),
    ],
    ids=["compressed", "plain", "redirect loop"],
)
def test_past_a_limit_comes_one_clear_refusal(answer, cause):
    with StandIn(pages({PAGE: answer()})) as web:
        ran = parse(web, PAGE)
    assert ran.code == 1 and cause in ran.last_line and "Traceback" not in ran.stderr
    assert len(web.log) <= 11


class ListeningPorts:
    """An add-on that prints the ports on which the process under test listens."""

    @classmethod
    def from_crawler(cls, crawler):
        from scrapy.signals import item_scraped

        addon = cls()
        crawler.signals.connect(addon.report, item_scraped)
        return addon

    def report(self):
        import gc
        import sys

        sockets = [each for each in gc.get_objects() if isinstance(each, socket.socket) and each.fileno() >= 0]
        inet = [each for each in sockets if each.family in (socket.AF_INET, socket.AF_INET6)]
        print(
            "listening:",
            sum(each.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN) for each in inet),
            file=sys.stderr,
        )


def test_no_console_port_is_open():
    with StandIn(pages({PAGE: job_page()})) as web:
        assert parse(web, PAGE, addons=["tests.test_safety.ListeningPorts"]).last_line == "listening: 0"


def test_a_middleware_of_the_users_own_leaves_the_guard_in_place():
    own = 'DOWNLOADER_MIDDLEWARES={"scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 501}'
    with StandIn(lambda asked: Answer(job_page())) as web:
        assert (parse(web, f"{web.address}/jobs/1", "-s", own).code, web.log) == (1, [])
