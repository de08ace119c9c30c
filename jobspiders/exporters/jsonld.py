"""Open postings as an array of schema.org JobPosting objects, each fit for a <script> element."""

import logging
from collections import Counter
from typing import IO, Any

from jobspiders.exporters.base import Record, to_script_json
from jobspiders.exporters.jsonfeeds import JsonExporter
from jobspiders.exporters.publishing import PublishingExporter, description_of, employer_of, unless_past

logger = logging.getLogger(__name__)

EMPLOYMENT_TYPES = {
    "full_time": "FULL_TIME",
    "part_time": "PART_TIME",
    "contract": "CONTRACTOR",
    "temporary": "TEMPORARY",
    "internship": "INTERN",
    "volunteer": "VOLUNTEER",
}
CREDENTIALS = {
    "secondary": "high school",
    "vocational": "professional certificate",
    "bachelor": "bachelor degree",
    "master": "postgraduate degree",
    "doctorate": "postgraduate degree",
}
REQUIRED_BY_SEARCH_ENGINES = ("title", "description", "datePosted", "hiringOrganization")


class JsonLdExporter(PublishingExporter, JsonExporter):
    def __init__(self, file: IO[bytes], **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._lacking: Counter[str] = Counter()

    def publish(self, record: Record) -> None:
        posting = job_posting(record | {"url": self.url_of(record)})
        self._lacking.update(name for name in REQUIRED_BY_SEARCH_ENGINES if name not in posting)
        if "jobLocation" not in posting and "applicantLocationRequirements" not in posting:
            self._lacking["jobLocation"] += 1
        elif any("addressCountry" not in place["address"] for place in posting.get("jobLocation", ())):
            self._lacking["addressCountry"] += 1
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
    credential = CREDENTIALS.get(record.get("education") or "")
    # For remote work a bare country or region says where applicants may live, not where an office is.
    sites = [place for place in places if place.get("city") or (not remote and place.get("country"))]
    return _node(
        "JobPosting",
        {
            "@context": "https://schema.org",
            "title": record.get("display_title") or record.get("title"),
            "description": description_of(record),
            "identifier": _node("PropertyValue", {"name": record.get("company"), "value": record["id"]})
            if record.get("id")
            else None,
            "url": record.get("url"),
            "datePosted": record.get("posted_at"),
            "validThrough": unless_past(record.get("expires_at")),
            "employmentType": EMPLOYMENT_TYPES.get(record.get("employment_type") or ""),
            "hiringOrganization": _organization(record),
            "employmentUnit": _node("Organization", {"name": record.get("department")}),
            "jobLocation": [_place(site) for site in sites],
            "jobLocationType": "TELECOMMUTE" if remote else None,
            "applicantLocationRequirements": _where_applicants_may_live(record) if remote else None,
            "baseSalary": _salary(record.get("salary") or {}),
            "occupationalCategory": record.get("categories"),
            "qualifications": record.get("requirements"),
            "experienceRequirements": _experience(record.get("experience_years")),
            "educationRequirements": _node("EducationalOccupationalCredential", {"credentialCategory": credential}),
            "skills": record.get("skills"),
            "jobBenefits": record.get("benefits"),
        },
    )


def _node(kind: str, properties: Record) -> Record:
    """A typed node without its empty properties; itself empty when they all are."""
    known = {name: value for name, value in properties.items() if value not in (None, "", [], {})}
    return {"@type": kind, **known} if known else {}


def _where_applicants_may_live(record: Record) -> list[Record]:
    """A region stands for itself, and never for its whole country."""
    area = record.get("remote_area") or {}
    regions = [(_region_name(code), code[:2]) for code in area.get("regions", ())]
    countries = list(area.get("countries", ()))
    if not (regions or countries):
        places = [place for place in record.get("locations") or () if place.get("country")]
        regions = [
            (place["region"], place["country"]) for place in places if place.get("region") and not place.get("city")
        ]
        countries = [place["country"] for place in places if place.get("city") or not place.get("region")]
    else:
        countries = [code for code in countries if all(code != country for _, country in regions)]
    return [
        *(_node("Country", {"name": code}) for code in dict.fromkeys(countries)),
        *(_node("State", {"name": f"{name}, {country}"}) for name, country in dict.fromkeys(regions)),
    ]


def _region_name(code: str) -> str:
    import pycountry

    return getattr(pycountry.subdivisions.get(code=code), "name", code)  # type: ignore[no-untyped-call]


def _experience(years: float | None) -> Record | str:
    if years == 0:
        return "no requirements"
    return _node("OccupationalExperienceRequirements", {"monthsOfExperience": years and round(years * 12)})


def _organization(record: Record) -> Record:
    name = employer_of(record)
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
    if salary.get("basis") == "total":
        return {}
    if not (salary.get("currency") and salary.get("period") and (low or high)):
        return {}  # a search engine would show the figure with a currency or period of its own choosing
    figures = {"value": low} if low == high else {"minValue": low, "maxValue": high}
    amount = _node("QuantitativeValue", {**figures, "unitText": salary["period"].upper()})
    return _node("MonetaryAmount", {"currency": salary["currency"], "value": amount})
