"""Open postings as an array of schema.org JobPosting objects, each fit for a <script> element."""

import logging
from collections import Counter
from datetime import UTC, datetime, timedelta
from html import escape
from typing import IO, Any

from jobspiders.exporters.base import Record, to_script_json
from jobspiders.exporters.jsonfeeds import JsonExporter

logger = logging.getLogger(__name__)

EMPLOYMENT_TYPES = {
    "full_time": "FULL_TIME",
    "part_time": "PART_TIME",
    "contract": "CONTRACTOR",
    "temporary": "TEMPORARY",
    "internship": "INTERN",
    "volunteer": "VOLUNTEER",
}
REQUIRED_BY_SEARCH_ENGINES = ("title", "description", "datePosted", "hiringOrganization")


class JsonLdExporter(JsonExporter):
    tells_changes = False

    def __init__(self, file: IO[bytes], **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._lacking: Counter[str] = Counter()

    def export_item(self, item: Any) -> None:
        if self.whole_record(item).get("status") == "closed":
            return
        posting = job_posting(self.record_under_own_names(item))
        self._lacking.update(name for name in REQUIRED_BY_SEARCH_ENGINES if name not in posting)
        if "jobLocation" not in posting and "applicantLocationRequirements" not in posting:
            self._lacking["jobLocation"] += 1
        self.write_element(to_script_json(posting, indented=bool(self.indent)))

    def finish_exporting(self) -> None:
        super().finish_exporting()
        if self._lacking:
            counts = ", ".join(f"{name} in {count}" for name, count in self._lacking.most_common())
            logger.warning("Search engines may ignore JSON-LD postings whose source does not state: %s", counts)


def job_posting(record: Record) -> Record:
    """The JobPosting for a record. What the record does not know is left out, never made up."""
    remote = record.get("workplace") == "remote"
    places = record.get("locations") or []
    countries = dict.fromkeys(place["country"] for place in places if place.get("country"))
    # For remote work a bare country or region says where applicants may live, not where an office is.
    sites = [place for place in places if place.get("city") or (not remote and place.get("country"))]
    return _node(
        "JobPosting",
        {
            "@context": "https://schema.org",
            "title": record.get("title"),
            "description": _description(record),
            "identifier": _node("PropertyValue", {"name": record.get("company"), "value": record["id"]})
            if record.get("id")
            else None,
            "url": record.get("url"),
            "datePosted": record.get("posted_at"),
            "validThrough": _unless_past(record.get("expires_at")),
            "employmentType": EMPLOYMENT_TYPES.get(record.get("employment_type") or ""),
            "hiringOrganization": _organization(record),
            "employmentUnit": _node("Organization", {"name": record.get("department")}),
            "jobLocation": [_place(site) for site in sites],
            "jobLocationType": "TELECOMMUTE" if remote else None,
            "applicantLocationRequirements": [_node("Country", {"name": code}) for code in countries if remote],
            "baseSalary": _salary(record.get("salary") or {}),
            "occupationalCategory": record.get("categories"),
            "qualifications": record.get("requirements"),
            "jobBenefits": record.get("benefits"),
        },
    )


def _node(kind: str, properties: Record) -> Record:
    """A typed node without its empty properties; itself empty when they all are."""
    known = {name: value for name, value in properties.items() if value not in (None, "", [], {})}
    return {"@type": kind, **known} if known else {}


def _description(record: Record) -> str:
    lines = (record.get("description_text") or "").splitlines()
    return record.get("description_html") or "".join(f"<p>{escape(line)}</p>" for line in lines if line)


def _unless_past(expires_at: str | None) -> str | None:
    """A past `validThrough` would withdraw a posting that its board still lists."""
    # A day is over everywhere only twelve hours after it ends in UTC.
    earliest = (datetime.now(UTC) - timedelta(hours=12)).date().isoformat()
    return expires_at if expires_at and expires_at[:10] >= earliest else None


def _organization(record: Record) -> Record:
    name = record.get("company") or record.get("school") or record.get("recruiter")
    return _node("Organization", {"name": name, "logo": record.get("company_logo")}) if name else {}


def _place(place: Record) -> Record:
    address = {
        "addressLocality": place.get("city"),
        "addressRegion": place.get("region"),
        "addressCountry": place.get("country"),
    }
    point = {"latitude": place.get("latitude"), "longitude": place.get("longitude")}
    return _node("Place", {"address": _node("PostalAddress", address), "geo": _node("GeoCoordinates", point)})


def _salary(salary: Record) -> Record:
    low, high = salary.get("min"), salary.get("max")
    if not (salary.get("currency") and salary.get("period") and (low or high)):
        return {}  # a search engine would show the figure with a currency or period of its own choosing
    figures = {"value": low} if low == high else {"minValue": low, "maxValue": high}
    amount = _node("QuantitativeValue", {**figures, "unitText": salary["period"].upper()})
    return _node("MonetaryAmount", {"currency": salary["currency"], "value": amount})
