"""XML: whole records, RSS 2.0, and Indeed's job feed."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from functools import cache
from html import escape
from typing import IO, Any

from scrapy.exporters import XmlItemExporter
from w3lib.url import add_or_replace_parameter

from jobspiders.exporters.base import Record
from jobspiders.exporters.columns import moment, place_label, salary_label
from jobspiders.exporters.publishing import (
    PublishingExporter,
    description_of,
    employer_of,
    origin_of,
    slug,
    unless_past,
)
from jobspiders.exporters.ranges import range_at, ranges_of

logger = logging.getLogger(__name__)

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class XmlExporter(XmlItemExporter):
    """Scrapy's own, but a null is an empty element, and a character that XML cannot hold is left out."""

    appendable = False

    def _export_xml_field(self, name: str, serialized_value: Any, depth: int) -> None:
        value = "" if serialized_value is None else serialized_value
        super()._export_xml_field(name, _NOT_IN_XML.sub("", value) if isinstance(value, str) else value, depth)


class RssExporter(PublishingExporter):
    _has_channel = False

    def publish(self, record: Record) -> None:
        link = self.url_of(record)
        self._open_channel(link)
        title = record.get("display_title") or record.get("title")
        places = "; ".join(filter(None, map(place_label, record.get("locations") or ())))
        facts = (places, (record.get("workplace") or "").capitalize(), _pay_in_words(record))
        summary = " · ".join(filter(None, facts))
        published = moment(record.get("posted_at") or record.get("first_seen_at"))
        parts = [
            _element("title", " at ".join(filter(None, (title, employer_of(record))))),
            _element("link", link),
            _element("guid", record.get("id"), ' isPermaLink="false"'),
            _element("pubDate", format_datetime(published, usegmt=True) if published else None),
            *(_element("category", each) for each in record.get("categories") or ()),
            _element("description", (summary and f"<p>{escape(summary)}</p>") + description_of(record)),
        ]
        self.file.write(f"<item>{''.join(parts)}</item>\n".encode())

    def finish_exporting(self) -> None:
        self._open_channel(None)
        self.file.write(b"</channel></rss>\n")

    def _open_channel(self, first_link: str | None) -> None:
        """A channel must have a link. Without a site of the user's own, it is that of the first job."""
        if not self._has_channel:
            self._has_channel = True
            parts = [
                _element("title", self.site_name or "Jobs"),
                _element("link", origin_of(self.job_url or first_link or "http://localhost")),
                _element("description", "Open jobs"),
                _element("lastBuildDate", format_datetime(datetime.now(UTC), usegmt=True)),
            ]
            self.file.write(f'{_DECLARATION}<rss version="2.0"><channel>{"".join(parts)}\n'.encode())


def _pay_in_words(record: Record) -> str:
    salary = record.get("salary") or {}
    total = " with bonus or commission" if salary.get("basis") == "total" else ""
    return salary_label(salary) + total + (", among other ranges" if record.get("other_salaries") else "")


_JOB_TYPES = {"full_time": "fulltime", "part_time": "parttime"}
_REMOTE_TYPES = {"remote": "Fully remote", "hybrid": "Hybrid remote"}
_EDUCATION = {"secondary": "High school", "bachelor": "Bachelors", "master": "Masters"}
_REQUIRED_BY_INDEED = ("date", "url", "company", "city", "country", "description")
_ENTITY = re.compile(r"&(?:amp|gt|nbsp);|&lt;(?=(.?))", re.DOTALL)


class IndeedExporter(PublishingExporter):
    """Indeed takes one place a `job`, so a posting with several becomes one for each."""

    def __init__(self, file: IO[bytes], **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._lacking: Counter[str] = Counter()

    def start_exporting(self) -> None:
        publisher = _cdata("publisher", self.site_name) + _cdata(
            "publisherurl", self.job_url and origin_of(self.job_url)
        )
        self.file.write(f"{_DECLARATION}<source>{publisher}\n".encode())

    def publish(self, record: Record) -> None:
        shared = self._elements(record)
        for place in _indeed_places(record):
            elements = shared | place
            self._lacking.update(name for name in _REQUIRED_BY_INDEED if not elements.get(name))
            self.file.write(f"<job>{''.join(_cdata(*each) for each in elements.items())}</job>\n".encode())

    def finish_exporting(self) -> None:
        self.file.write(b"</source>\n")
        if self._lacking:
            counts = ", ".join(f"{name} in {count}" for name, count in self._lacking.most_common())
            logger.warning("Indeed may ignore jobs whose source does not state: %s", counts)

    def _elements(self, record: Record) -> Record:
        url, years = self.url_of(record), record.get("experience_years")
        kind, education = record.get("employment_type"), record.get("education") or ""
        return {
            "title": record.get("display_title") or record.get("title"),
            "date": record.get("posted_at") or record.get("first_seen_at"),
            "referencenumber": record.get("id"),
            "requisitionid": record.get("opening_id"),
            "url": add_or_replace_parameter(url, "source", "Indeed") if url and self.job_url else url,
            "company": employer_of(record),
            "sourcename": employer_of(record),
            "description": _ENTITY.sub(_literal, description_of(record)),
            "education": _EDUCATION.get(education, education.capitalize()),
            "jobtype": _JOB_TYPES.get(kind or "", kind),
            "category": ", ".join(record.get("categories") or ()),
            "experience": f"{years:g}+ years" if years else None,
            "expirationdate": (unless_past(record.get("expires_at")) or "")[:10],
            "remotetype": _REMOTE_TYPES.get(record.get("workplace") or ""),
        }


def _indeed_places(record: Record) -> Iterator[Record]:
    places = record.get("locations") or [
        {"country": code} for code in (record.get("remote_area") or {}).get("countries", ())
    ]
    nowhere = "Remote" if record.get("workplace") == "remote" else None
    distinct = {(each.get("city") or nowhere, each.get("region"), each.get("country")): each for each in places}
    # Indeed shows any figure as base pay.
    ranges = [each for each in ranges_of(record) if each.get("basis") != "total"]
    for index, ((city, region, country), place) in enumerate((distinct or {(nowhere, None, None): {}}).items()):
        suffix = f":{slug(' '.join(filter(None, (city, region, country))))}" if index else ""
        pay = range_at(place, places, ranges)
        yield {
            "referencenumber": f"{record['id']}{suffix}" if record.get("id") else None,
            "city": city,
            "state": _state(region, country),
            "country": country,
            "salary": salary_label(pay) if pay.get("currency") and pay.get("period") else None,
        }


@cache
def _state(region: str | None, country: str | None) -> str | None:
    """Its postal abbreviation, where addresses use one."""
    if not region or country not in ("US", "CA", "AU"):
        return region
    import pycountry

    states = (each for each in pycountry.subdivisions if each.country_code == country and each.name == region)
    return next((str(each.code[3:]) for each in states), region)


def _literal(entity: re.Match[str]) -> str:
    """Indeed reads no HTML entities. A space keeps a `<` of the text from opening a tag."""
    if entity[0] == "&lt;":
        return "< " if entity[1].isalpha() or entity[1] in "/!?" else "<"
    return {"&amp;": "&", "&gt;": ">", "&nbsp;": "\xa0"}[entity[0]]


def _element(name: str, text: str | None, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(_NOT_IN_XML.sub('', text), quote=False)}</{name}>" if text else ""


def _cdata(name: str, text: str | None) -> str:
    return f"<{name}><![CDATA[{_NOT_IN_XML.sub('', text).replace(']]>', ']]]]><![CDATA[>')}]]></{name}>" if text else ""
