"""Runs the application in uvicorn, until a signal."""

import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn
from scrapy.settings import Settings

from jobspiders.fields.places import country_code
from jobspiders.reader import Reader
from jobspiders.service.app import application
from jobspiders.service.pastes import MOST_WAITING


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms behind its head
    return listener


def serve(listener: socket.socket, settings: Settings, token: str | None, on_ready: Callable[[], None]) -> None:
    """SIGTERM or Ctrl-C lets the requests in flight finish. A second Ctrl-C does not."""
    # Above the number of callers, since the download of one that has hung up runs to its end.
    settings.set("CONCURRENT_REQUESTS", 4 * MOST_WAITING, "project")
    reader = Reader(settings)
    reader.harvest([]).result()
    country_code("Portugal")  # on a first run this builds the index of places, for which no caller should wait
    # The collector leaves alone what is loaded, and looks often at the rest, whose cycles hold whole pages.
    gc.freeze()
    gc.set_threshold(2000, 5, 5)
    sys.setswitchinterval(0.0005)  # while a thread reads a heavy page, every other waits this long at each step
    config = uvicorn.Config(application(reader, token), log_config=None, server_header=False, ws="none", loop="asyncio")
    server = uvicorn.Server(config)
    for number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again once it has finished
        signal.signal(number, server.handle_exit)
    on_ready()
    server.run([listener])
