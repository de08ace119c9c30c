"""Reads the user's profiles, and names the file and key of any mistake in them."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import available_timezones

from cssselect import SelectorError
from parsel import Selector
from scrapy.settings import BaseSettings

from jobspiders.items import Profile
from jobspiders.llm.prompt import PLAIN, SALARY_KEYS
from jobspiders.platforms.teaching import TEACHING
from jobspiders.sites.profiles.site import FIELDS, SiteProfile, select
from jobspiders.urls import NotAUrl, Url

T = TypeVar("T")

_TOP_KEYS = (
    *("site", "posting_url", "list_url", "company", "country", "day_first", "render", "teaching"),
    *("time_zone", "strict_school_names", "list", "posting", "model"),
)
_LIST_KEYS = ("rows", "link", "next", "total", "empty", *FIELDS)
_POSTING_KEYS = ("remove", "closed", *FIELDS)
_MODEL_KEYS = ("intro", "fields", "rules", "instructions", "english_lists")
_MODEL_FIELDS = (
    *("company", "school", "recruiter", "locations", "city", "country", "remote_area", "salary"),
    *SALARY_KEYS,
    *PLAIN,
)
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [brackets]", dict: "a table"}


class ProfileError(ValueError):
    pass


def profile_at(settings: BaseSettings, url: Url) -> SiteProfile | None:
    """The profile whose `site` fits `url` most closely."""
    fitting = [each for each in load_profiles(settings) if each.covers(url)]
    return max(fitting, key=lambda each: (len(each.site.site), len(each.site.segments)), default=None)


def load_profiles(settings: BaseSettings) -> tuple[SiteProfile, ...]:
    """Those that JOBSPIDERS_PROFILES names. Raises ProfileError."""
    path = str(settings.get("JOBSPIDERS_PROFILES") or "").strip()
    return _load(Path(path).expanduser()) if path else ()


@cache
def _load(path: Path) -> tuple[SiteProfile, ...]:
    files = sorted(path.glob("*.toml")) if path.is_dir() else [path]
    if not files:
        raise ProfileError(f"JOBSPIDERS_PROFILES: the folder {path} holds no .toml file")
    profiles, owners = [], dict[object, Path]()
    for file in files:
        profiles.append(profile := _read(file))
        if (owner := owners.setdefault((profile.site.site, profile.site.segments), file)) != file:
            raise ProfileError(f"{file}: site: {owner} is for the same site; keep one of them")
    return tuple(profiles)


def _read(file: Path) -> SiteProfile:
    try:
        return _profile(_Table(tomllib.loads(file.read_text(encoding="utf-8-sig")), _TOP_KEYS))
    except OSError as error:
        raise ProfileError(f"JOBSPIDERS_PROFILES: {file} cannot be read ({error.strerror})") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ProfileError(f"{file} is not valid TOML in UTF-8: {error}") from None
    except ProfileError as error:
        raise ProfileError(f"{file}: {error}") from None


class _Table:
    def __init__(self, values: dict[str, Any], keys: Collection[str], prefix: str = "") -> None:
        self.values, self.prefix = values, prefix
        for key in values:
            if key not in keys:
                raise self.mistake(key, f"there is no such key{_hint(key, keys)}")

    def mistake(self, key: str, words: str) -> ProfileError:
        return ProfileError(f"{self.prefix}{key}: {words}")

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self.values.get(key)
        if value is not None and not isinstance(value, kind):
            raise self.mistake(key, f"must be {_KINDS[kind]}")
        if isinstance(value, str) and not value.strip():
            raise self.mistake(key, "is empty; leave it out")
        return value

    def table(self, key: str, keys: Collection[str]) -> "_Table":
        return _Table(self.get(key, dict) or {}, keys, f"{key}.")

    def texts(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list) or []
        if not all(isinstance(each, str) for each in values):
            raise self.mistake(key, "must be a list of texts in quotes")
        return tuple(values)

    def pattern(self, key: str) -> re.Pattern[str] | None:
        try:
            return re.compile(text) if (text := self.get(key, str)) else None
        except (re.error, OverflowError, RecursionError) as error:
            raise self.mistake(key, f"is not a regular expression ({error})") from None

    def selectors(self) -> dict[str, str]:
        found = {key: (self.get(key, str) or "").strip() for key in self.values}
        for key, selector in found.items():
            try:
                select(Selector(text="<p>"), selector)
            except (SelectorError, ValueError) as error:
                raise self.mistake(key, f"is not a CSS or XPath selector ({error})") from None
        return found


def _profile(top: _Table) -> SiteProfile:
    try:
        site = Url.of(top.get("site", str) or "")
    except NotAUrl:
        raise top.mistake("site", 'must name the site, such as "jobs.example.org"') from None
    listing = top.table("list", _LIST_KEYS)
    if "rows" not in listing.values:
        for key in sorted(listing.values.keys() & {"link", *FIELDS}):
            raise listing.mistake(key, "is looked for in each row, so list.rows must be given too")
    return SiteProfile(
        site=site,
        adverts=_adverts(top, top.table("model", _MODEL_KEYS)),
        posting_url=top.pattern("posting_url"),
        list_url=top.pattern("list_url"),
        company=top.get("company", str),
        day_first=top.get("day_first", bool),
        render=bool(top.get("render", bool)),
        list=listing.selectors(),
        posting=top.table("posting", _POSTING_KEYS).selectors(),
    )


def _adverts(top: _Table, model: _Table) -> Profile:
    base = TEACHING if top.get("teaching", bool) else Profile()
    for name in model.texts("fields"):
        if name not in _MODEL_FIELDS:
            raise model.mistake("fields", f"the model cannot be asked for {name!r}{_hint(name, _MODEL_FIELDS)}")
    english_lists = model.get("english_lists", bool)
    return replace(
        base,
        intro=model.get("intro", str) or base.intro,
        fields=model.texts("fields"),
        rules=base.rules + model.texts("rules"),
        instructions=model.get("instructions", str) or "",
        english_lists=base.english_lists if english_lists is None else english_lists,
        strict_school_names=bool(top.get("strict_school_names", bool)),
        default_country=_country(top),
        time_zone=_time_zone(top),
    )


def _country(top: _Table) -> str | None:
    from jobspiders.fields.places import country_code

    name = top.get("country", str)
    code = country_code(name)
    if name and not code:
        raise top.mistake("country", f"{name!r} is not a country; use a name or an ISO 3166 code")
    return code


def _time_zone(top: _Table) -> str | None:
    name = top.get("time_zone", str)
    if name and name not in available_timezones():
        raise top.mistake("time_zone", f'{name!r} is not a time zone; use a name such as "Asia/Seoul"')
    return name


def _hint(typed: str, choices: Collection[str]) -> str:
    close = get_close_matches(typed.lower(), choices, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(choices)}"
