"""A stand-in for the web on loopback. It acts as an HTTP(S) proxy, answers every request itself and forwards none."""

import json
import os
import ssl
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import trustme


@dataclass
class Asked:
    method: str
    url: str
    headers: Message
    body: bytes
    at: float = field(default_factory=time.monotonic)

    @property
    def host(self):
        return urlsplit(self.url).hostname

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.url).query))

    def json(self):
        return json.loads(self.body)


@dataclass
class Answer:
    body: str | bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    cut_short: bool = False

    @classmethod
    def json(cls, value, status=200, **headers):
        return cls(json.dumps(value), status, {"Content-Type": "application/json", **headers})

    @classmethod
    def redirect(cls, location, status=302, **headers):
        return cls(b"", status, {"Location": location, **headers})


Site = Callable[[Asked], Answer | None]
"""Answers the requests that are its own, and returns None for the rest."""


def pages(bodies: dict[str, str | Answer]) -> Site:
    def site(asked):
        body = bodies.get(asked.url)
        return Answer(body) if isinstance(body, str) else body

    return site


@cache
def _authority():
    return trustme.CA()


@cache
def _tls_for(host):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    _authority().issue_cert(host).configure_cert(context)
    return context


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    origin = None

    def do_CONNECT(self):
        host = self.path.rpartition(":")[0]
        self.send_response(200)
        self.end_headers()
        self.origin = f"https://{self.path.removesuffix(':443')}"
        self.request = _tls_for(host).wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self):
        web = self.server.web
        url = (self.origin or web.address) + self.path if self.path.startswith("/") else self.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = web.answer(Asked(self.command, url, self.headers, body))
        payload = answer.body.encode() if isinstance(answer.body, str) else answer.body
        self.send_response(answer.status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **answer.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload[: len(payload) // 2] if answer.cut_short else payload)
        self.close_connection |= answer.cut_short

    do_POST = do_GET

    def finish(self):
        super().finish()
        self.connection.close()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Clients hang up on purpose in many tests."""


class StandIn:
    """Serves `sites` for the length of a `with` block. Whatever none of them answers is a 404."""

    def __init__(self, *sites: Site, latency: float = 0):
        self.sites = list(sites)
        self.latency = latency
        self.log: list[Asked] = []
        self.unanswered: list[Asked] = []
        self.most_in_flight: dict[str, int] = {}
        self._in_flight: dict[str, int] = {}
        self._lock = threading.Lock()

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        _authority().cert_pem.write_to_path(self.folder / "ca.pem")
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.web = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        self._scratch.cleanup()

    @property
    def environment(self):
        """What sends a process's traffic here, and gives it a store of its own."""
        return {
            "http_proxy": self.address,
            "https_proxy": self.address,
            "SSL_CERT_FILE": str(self.folder / "ca.pem"),
            "JOBSPIDERS_STORE": f"sqlite:///{self.folder / 'store.db'}",
            "JOBSPIDERS_BROWSER": "off",
        }

    @property
    def whole_environment(self):
        """That, with the rest of this process's environment but none of its own settings, proxies or keys."""
        own = ("JOBSPIDERS_", "SCRAPY_"), ("_PROXY", "_API_KEY")
        rest = {k: v for k, v in os.environ.items() if not (k.startswith(own[0]) or k.upper().endswith(own[1]))}
        return rest | self.environment

    def answer(self, asked: Asked) -> Answer:
        with self._lock:
            self.log.append(asked)
            count = self._in_flight[asked.host] = self._in_flight.get(asked.host, 0) + 1
            self.most_in_flight[asked.host] = max(count, self.most_in_flight.get(asked.host, 0))
            answer = next(filter(None, (site(asked) for site in self.sites)), None)
            if answer is None and asked.path != "/robots.txt":
                self.unanswered.append(asked)
        answer = answer or Answer("Not found", 404, {"Content-Type": "text/plain"})
        time.sleep(self.latency + answer.delay)
        with self._lock:
            self._in_flight[asked.host] -= 1
        return answer
