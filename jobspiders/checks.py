"""Finds a mistaken setting before the first request, so that it gets one line rather than a traceback or a hang."""

import math
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings, default_settings

from jobspiders.exporters.base import check_feeds
from jobspiders.harvest.arguments import suggestion
from jobspiders.items import RECORD_KEYS
from jobspiders.llm.config import ModelConfig
from jobspiders.store import store_url

_AT_LEAST_ONE = ("CONCURRENT_REQUESTS_PER_DOMAIN", "CONCURRENT_ITEMS", "JOBSPIDERS_MAX_PAGES")
_SECONDS = ("DELAY", "TIMEOUT", "PAUSE", "BACKOFF", "CNY")


def check_settings(settings: BaseSettings) -> None:
    """Raises UsageError, naming the setting."""
    ours = settings.getdict("OWN_DEFAULTS")
    for name, default in (vars(default_settings) | ours).items():
        if isinstance(default, int | float) and settings[name] != default:
            _check_number(settings, name, default)
    for name in map(str, settings):
        if name.startswith("JOBSPIDERS_") and name not in ours:
            _check_spelling(name, list(ours))
    if settings["JOBDIR"]:
        raise UsageError("JOBDIR is not supported: run an interrupted harvest again, and the store spares its details")
    try:
        _check_fields(settings)
        store_url(settings)
        check_feeds(settings)
        ModelConfig.from_settings(settings)
        if settings["JOBSPIDERS_PROFILES"]:
            from jobspiders.sites.profiles.loading import load_profiles

            load_profiles(settings)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _check_number(settings: BaseSettings, name: str, default: float) -> None:
    is_whole = isinstance(default, int) and not name.endswith(_SECONDS)
    least = 1 if name in _AT_LEAST_ONE else -math.inf if "PRIORITY" in name else 0
    try:
        if isinstance(default, bool):
            settings.getbool(name)
        elif not least <= (settings.getint(name) if is_whole else settings.getfloat(name)) < math.inf:
            raise ValueError
    except (ValueError, TypeError):
        number = ("a whole number" if is_whole else "a number") + (f" of {least} or more" if least >= 0 else "")
        raise UsageError(
            f"{name}={settings[name]} is not {'1 or 0' if isinstance(default, bool) else number}"
        ) from None


def _check_spelling(name: str, ours: list[str]) -> None:
    """A name that is like none of ours may be the user's own."""
    stems = [each.removeprefix("JOBSPIDERS_") for each in ours]
    for meant in get_close_matches(name.removeprefix("JOBSPIDERS_").upper(), stems, n=1, cutoff=0.85):
        raise UsageError(f"there is no setting {name}; did you mean JOBSPIDERS_{meant}?")


def _check_fields(settings: BaseSettings) -> None:
    if asked := list(_fields_asked_for(settings)):
        from jobspiders.exporters.columns import COLUMNS

        known = list(dict.fromkeys([*RECORD_KEYS, *COLUMNS]))
        # A pipeline of the user's own may add fields, so there only a near miss is a mistake.
        is_extended = any(not str(path).startswith("jobspiders.") for path in settings.getdict("ITEM_PIPELINES"))
        for name in asked:
            if name not in known and (not is_extended or get_close_matches(name, known, cutoff=0.8)):
                raise UsageError(f"a record has no field {name!r}{suggestion(name, known)}")


def _fields_asked_for(settings: BaseSettings) -> Iterator[Any]:
    yield from settings.getdictorlist("FEED_EXPORT_FIELDS")
    for options in settings.getdict("FEEDS").values():
        yield from options.get("fields") or ()
