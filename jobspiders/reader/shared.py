"""The readers that the calls from Python share: one for each choice of settings."""

import concurrent.futures.thread
import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from jobspiders.checks import check_settings
from jobspiders.reader import Reader

MOST_READERS = 4
_CLOSING_SECONDS = 3

_lock = threading.Lock()
_readers: dict[str, Reader] = {}  # the last used is last


def shared_reader(overrides: Mapping[str, Any] | None = None) -> Reader:
    """The environment counts as it is now, since a notebook may change it."""
    environment = {name: os.environ[name] for name in os.environ if _matters(name)}
    key = repr((sorted((overrides or {}).items()), environment))
    with _lock:
        reader = _readers.pop(key, None)
        if not (reader and reader.is_usable):
            reader = Reader(settings_with(overrides or {}))
        _readers[key] = reader
        if len(_readers) > MOST_READERS:
            _readers.pop(next(iter(_readers))).close()
        return reader


def _matters(name: str) -> bool:
    return name.startswith(("JOBSPIDERS_", "SSL_CERT_")) or name.upper().endswith(("_PROXY", "_API_KEY"))


def settings_with(overrides: Mapping[str, Any]) -> Settings:
    """The project's settings, then the environment's, then `overrides`. Raises ValueError for a mistaken one."""
    settings = Settings()
    settings.setmodule("jobspiders.settings", "project")
    own = {name: value for name, value in os.environ.items() if name.startswith("JOBSPIDERS_") and value}
    settings.setdict(settings.getdict("OWN_DEFAULTS") | own, "project")
    settings.setdict(dict(overrides), "cmdline")
    if settings.getdict("FEEDS"):
        raise ValueError("a call returns its records and writes no FEEDS; for a file, run `scrapy crawl ... -O FILE`")
    try:
        check_settings(settings)
    except UsageError as error:
        raise ValueError(str(error)) from None
    return settings


def _close_all() -> None:
    """Ends Chromium, and lets the user's pipelines close. A reader that is busy serves a thread that still runs."""
    concurrent.futures.wait([each.close() for each in list(_readers.values()) if each.is_idle], _CLOSING_SECONDS)


def _forget_after_fork() -> None:
    global _lock
    _lock = threading.Lock()
    _readers.clear()


# An `atexit` function would run too late: by then the store's thread takes no more work.
with suppress(RuntimeError):
    threading._register_atexit(_close_all)  # type: ignore[attr-defined]
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
