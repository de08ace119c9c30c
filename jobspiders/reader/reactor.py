"""Twisted's reactor, of which a process has only one. It runs on a thread of ours, unless the caller runs its own."""

import asyncio
import os
import sys
import threading
from typing import Any

from scrapy.settings import BaseSettings
from twisted.internet import asyncioreactor

from jobspiders.middlewares.guard import PublicResolver

THREADS = 128  # for name lookups and page readings, so that none waits behind a slow one; they start on demand
_MODULE = "twisted.internet.reactor"

_lock = threading.Lock()
_ours: Any = None


def reactor_loop() -> asyncio.AbstractEventLoop:
    """The loop of the running reactor, which is started if need be."""
    with _lock:
        reactor: Any = sys.modules.get(_MODULE)
        if reactor is None or (reactor._startedBefore and not reactor.running):
            reactor = _start()
    if not (reactor.running and isinstance(reactor, asyncioreactor.AsyncioSelectorReactor)):
        raise RuntimeError(
            "this process has installed a Twisted reactor that is not running, or is not the asyncio one; "
            "make the call while your crawl runs, after it, or in another process"
        )
    loop: asyncio.AbstractEventLoop = reactor._asyncioEventloop
    return loop


def is_reactor_thread() -> bool:
    running = asyncio._get_running_loop()
    return running is not None and running is getattr(sys.modules.get(_MODULE), "_asyncioEventloop", None)


def guard_dialling(settings: BaseSettings) -> None:
    """Only Scrapy's commands and processes install the resolver, which checks the address that is dialled."""
    reactor: Any = sys.modules[_MODULE]
    if not isinstance(reactor.resolver, PublicResolver):
        is_ours = reactor is _ours
        cache_size = 0 if is_ours else settings.getint("DNSCACHE_SIZE")  # Scrapy's cache never lets an address go
        resolver = PublicResolver(reactor, cache_size, settings.getfloat("DNS_TIMEOUT"))
        resolver.allow_private = not is_ours  # for the caller's own requests
        resolver.install_on_reactor()


def _start() -> Any:
    global _ours
    sys.modules.pop(_MODULE, None)  # one that has stopped cannot run again
    asyncioreactor.install(asyncio.SelectorEventLoop())  # type: ignore[no-untyped-call]
    reactor = _ours = sys.modules[_MODULE]
    started = threading.Event()

    def run() -> None:
        asyncio.set_event_loop(reactor._asyncioEventloop)
        reactor.suggestThreadPoolSize(THREADS)
        reactor.callLater(0, started.set)
        reactor.run(installSignalHandlers=False)

    threading.Thread(target=run, name="jobspiders", daemon=True).start()
    started.wait()
    return reactor


def _forget_after_fork() -> None:
    """A child has none of its parent's threads, so it starts a reactor of its own."""
    global _lock
    _lock = threading.Lock()
    if _ours is not None and sys.modules.get(_MODULE) is _ours:
        del sys.modules[_MODULE]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
