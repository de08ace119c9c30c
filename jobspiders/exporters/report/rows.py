"""What the report keeps of a record: a short row for its list and charts, and the rest for its job view."""

from html import escape

from jobspiders.exporters.base import Record
from jobspiders.exporters.ranges import paid_in, ranges_of, region_name

# The fields whose coverage is charted, under the names that the page gives them.
CHARTED_FIELDS = {
    "title": "Title",
    "description_html": "Description",
    "company": "Employer",
    "locations": "Location",
    "workplace": "Workplace",
    "employment_type": "Job type",
    "salary": "Pay",
    "seniority": "Seniority",
    "experience_years": "Experience",
    "education": "Education",
    "skills": "Skills",
    "visa_sponsorship": "Visa",
    "categories": "Categories",
    "requirements": "Requirements",
    "benefits": "Benefits",
    "posted_at": "Posted",
    "expires_at": "Closing date",
}
_COPIED = ("id", "workplace", "employment_type", "seniority", "visa_sponsorship", "status", "posted_at", "duplicate_of")
_PAY_PARTS = ("min", "max", "currency", "period", "basis", "yearly_min", "yearly_max")
_PLACE_PARTS = ("city", "region", "country", "text")


def row_of(record: Record) -> Record:
    places, area = record.get("locations") or [], record.get("remote_area") or {}
    provenance = record.get("provenance") or {}
    regions = [*(f"{place.get('country')}-{place.get('region')}" for place in places), *area.get("regions", ())]
    remote = [code[:2] for code in (*area.get("countries", ()), *area.get("regions", ()))]
    countries = list(dict.fromkeys(filter(None, [*(place.get("country") for place in places), *remote])))
    salaries = ranges_of(record)
    title = record.get("display_title") or record.get("title")
    other_words = [
        record.get("title"),
        record.get("department"),
        record.get("school"),
        record.get("recruiter"),
        *map(region_name, regions),
        None if area.get("excluded") else area.get("text"),  # or a search would find where one may not live
    ]
    return {
        **_filled(record, _COPIED),
        "title": title,
        "company": record.get("company") or record.get("school") or record.get("recruiter"),
        "board": ":".join(filter(None, (record.get("platform"), record.get("board")))),
        "places": [_filled(place, _PLACE_PARTS) for place in places],
        "countries": countries,
        "pay": [_filled(pay, _PAY_PARTS) | {"countries": paid_in(pay, places, countries)} for pay in salaries],
        "categories": record.get("categories") or [],
        "skills": record.get("skills") or [],
        "other_words": [words for words in other_words if words and words != title],
        "doubts": len(record.get("doubts") or ()),
        "rejected": len(record.get("rejected") or ()),
        "sources": [
            None if record.get(name) in (None, []) else provenance.get(name, {}).get("source", "unrecorded")
            for name in CHARTED_FIELDS
        ],
    }


def shown_record(record: Record) -> Record:
    """With one form of the description."""
    shown = {name: value for name, value in record.items() if not name.startswith("description_")}
    if html := record.get("description_html"):
        return shown | {"description_html": html}
    lines = (record.get("description_text") or record.get("description_markdown") or "").splitlines()
    return shown | {"description_html": "".join(f"<p>{escape(line)}</p>" for line in lines)}


def _filled(values: Record, names: tuple[str, ...]) -> Record:
    return {name: value for name in names if (value := values.get(name)) is not None}
