"""One site's profile, and the reading of pages by its selectors."""

import logging
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from lxml import etree
from parsel import Selector

from jobspiders.items import Pay, Place, Posting, Profile
from jobspiders.text.richtext import plain_text
from jobspiders.urls import Url

logger = logging.getLogger(__name__)

FIELDS = (
    *("title", "description", "company", "company_logo", "department", "location", "salary"),
    *("employment_type", "workplace", "posted_at", "expires_at", "apply_url", "school"),
)
_LABELLED = re.compile(r"([^:：]{2,30})[:：] ?(.+)")
_ADDRESSES = {"link": "href", "next": "href", "apply_url": "href", "company_logo": "src"}


@dataclass(frozen=True)
class SiteProfile:
    site: Url
    adverts: Profile = field(default_factory=Profile)
    posting_url: re.Pattern[str] | None = None
    list_url: re.Pattern[str] | None = None
    company: str | None = None
    day_first: bool | None = None
    render: bool = False
    list: Mapping[str, str] = field(default_factory=dict)
    posting: Mapping[str, str] = field(default_factory=dict)
    _warned_of: set[str] = field(default_factory=set, compare=False)

    @property
    def has_own_rules(self) -> bool:
        return bool(self.list or self.posting or self.posting_url)

    def covers(self, url: Url) -> bool:
        is_on_site = url.site == self.site.site or url.site.endswith(f".{self.site.site}")
        return is_on_site and url.segments[: len(self.site.segments)] == self.site.segments

    def posting_on(self, page: Selector, url: str) -> Posting:
        """What the `[posting]` selectors find. Any field may be empty."""
        if "remove" in self.posting:
            page = Selector(root=deepcopy(page.root), type="html")
            for unwanted in select(page, self.posting["remove"]):
                if isinstance(unwanted.root, etree._Element) and unwanted.root.getparent() is not None:
                    unwanted.drop()
        return self._posting(page, self.posting, url)

    def rows_on(self, page: Selector, url: str) -> Iterator[tuple[str | None, Posting]]:
        """Each row that the `[list]` selectors find, with the address that it links to."""
        for row in select(page, self.list["rows"]) if "rows" in self.list else ():
            link = next(iter(select(row, self.list.get("link", "a[href]"))), None)
            posting = self._posting(row, self.list, url)
            if link is not None and not posting.title and isinstance(link.root, etree._Element):
                posting.title = _value(link, "title")
            yield (_value(link, "link") if link is not None else None), posting

    def warn_of_misses(self, table: str, page: Selector, url: str) -> None:
        """Once for each selector of `list` or `posting` that should find something on such a page, and does not."""
        selectors = self.list if table == "list" else self.posting
        rows = select(page, selectors["rows"]) if "rows" in selectors else []
        for key in selectors.keys() & {"rows", "link", "total", *FIELDS}:
            name, scopes = f"{table}.{key}", [page] if table == "posting" or key in ("rows", "total") else rows
            if scopes and name not in self._warned_of and not any(select(each, selectors[key]) for each in scopes):
                self._warned_of.add(name)
                logger.warning("The profile of %s: %s matches nothing on %s", self.site.site, name, url)

    def list_value(self, page: Selector, key: str) -> str | None:
        return next(iter(_values(page, self.list, key)), None)

    def shows(self, page: Selector, key: str) -> bool:
        """Whether the selector for a sign, such as `closed` or `empty`, finds anything."""
        selector = self.list.get(key) or self.posting.get(key)
        return bool(selector and select(page, selector))

    def _posting(self, scope: Selector, selectors: Mapping[str, str], url: str) -> Posting:
        from jobspiders.fields.dates import iso_date

        found = {key: _values(scope, selectors, key) for key in FIELDS}
        places, pay, description = found.pop("location"), found.pop("salary"), found.pop("description")
        first: dict[str, Any] = {key: values[0] for key, values in found.items() if values}
        for key in first.keys() & {"posted_at", "expires_at"}:
            first[key] = iso_date(first[key], day_first=self.day_first, zone=self.adverts.time_zone)
        return Posting(
            posting_id=None,
            url=url,
            source="selector",
            description="\n".join(description) or None,
            places=[Place(text) for text in places],
            pay=[Pay(text=text) for text in pay],
            **first,
        )


def select(scope: Selector, selector: str) -> list[Selector]:
    """CSS, or XPath if it starts as only XPath can."""
    if not isinstance(scope.root, etree._Element):
        return []
    return list(scope.xpath(selector) if selector.startswith(("/", "./", "../", "(")) else scope.css(selector))


def _values(scope: Selector, selectors: Mapping[str, str], key: str) -> list[str]:
    matches = select(scope, selectors[key]) if key in selectors else []
    chosen = {each.root for each in matches if isinstance(each.root, etree._Element)}
    outermost = [each for each in matches if each.root not in chosen or chosen.isdisjoint(each.root.iterancestors())]
    return list(dict.fromkeys(filter(None, (_value(each, key) for each in outermost))))


def _value(match: Selector, key: str) -> str | None:
    if not isinstance(match.root, etree._Element):
        return match.get().strip() or None
    if key in _ADDRESSES:
        return match.xpath(f"descendant-or-self::*/@{_ADDRESSES[key]}").get()
    if stated := match.attrib.get("content") or match.attrib.get("datetime"):
        return stated
    return match.get() if key == "description" else _without_label(plain_text(match.get()), key)


def _without_label(text: str | None, key: str) -> str | None:
    """An element often holds a value's label too, as in "Employer: Quay Grammar". A title's colon is its own.

    Pay keeps its label, which may say what the sum is.
    """
    found = _LABELLED.fullmatch(text or "")
    return found[2] if found and key not in ("title", "salary") and not any(map(str.isdigit, found[1])) else text
