"""A record as one row of a table."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from jobspiders.exporters.base import Record, to_json, well_formed

Cell = str | int | float | None

COLUMNS = (
    "id",
    "title",
    "company",
    "city",
    "region",
    "country",
    "locations",
    "workplace",
    "employment_type",
    "salary_min",
    "salary_max",
    "salary_currency",
    "salary_period",
    "salary_text",
    "other_salaries",
    "url",
    "apply_url",
    "status",
    "posted_at",
    "updated_at",
    "expires_at",
    "first_seen_at",
    "categories",
    "department",
    "employer_type",
    "school",
    "recruiter",
    "company_logo",
    "latitude",
    "longitude",
    "language",
    "platform",
    "board",
    "opening_id",
    "requirements",
    "benefits",
    "description_text",
    "description_markdown",
    "description_html",
    "display_title",
    "seniority",
    "experience_years",
    "education",
    "skills",
    "visa_sponsorship",
    "salary_yearly_min",
    "salary_yearly_max",
    "salary_basis",
    "remote_countries",
    "remote_regions",
    "remote_excluded",
    "remote_text",
    "doubts",
    "last_seen_at",
    "closed_at",
    "revision",
    "duplicate_of",
)
DATE_COLUMNS = frozenset({"posted_at", "updated_at", "expires_at", "first_seen_at", "last_seen_at", "closed_at"})
NUMBER_COLUMNS = frozenset(
    {"salary_min", "salary_max", "salary_yearly_min", "salary_yearly_max", "latitude", "longitude", "experience_years"}
)
LIST_COLUMNS = frozenset(
    {"locations", "other_salaries", "categories", "requirements", "benefits", "skills", "doubts"}
    | {"remote_countries", "remote_regions", "remote_excluded"}
)
MAX_CELL_LENGTH = 32_767  # Excel's limit, in UTF-16 code units
CUT_MARK = "… [cut to fit a spreadsheet cell]"


def flatten(record: Record) -> Record:
    """The record with its first place and its salary spread over columns, and the others put in words."""
    flat = dict(record)
    if isinstance(salary := record.get("salary"), dict):
        flat.update({f"salary_{part}": value for part, value in salary.items()}, salary=salary_label(salary))
    if places := _dicts(record.get("locations")):
        flat.update({part: places[0].get(part) for part in ("city", "region", "country", "latitude", "longitude")})
        flat["locations"] = [place_label(place) for place in places]
    if salaries := _dicts(record.get("other_salaries")):
        flat["other_salaries"] = [salary_label(each) for each in salaries]
    if isinstance(area := record.get("remote_area"), dict):
        flat.update({f"remote_{part}": value for part, value in area.items()})
    if doubts := _dicts(record.get("doubts")):
        flat["doubts"] = [f"{each.get('field')}: {each.get('reason')}" for each in doubts]
    return flat


def typed_row(record: Record, columns: Sequence[str] = COLUMNS) -> Record:
    """The columns as a data frame wants them: numbers, times in UTC, and lists of text."""
    flat = flatten(record)

    def typed(name: str, value: Any) -> Any:
        if name in LIST_COLUMNS:
            return [well_formed(each) for each in value or () if each]
        if name in DATE_COLUMNS:
            return moment(value)
        return float(value) if name in NUMBER_COLUMNS and value is not None else cell(value)

    return {name: typed(name, flat.get(name)) for name in columns}


def moment(text: object) -> datetime | None:
    """An ISO 8601 date or time, in UTC. A bare date is its midnight there."""
    try:
        found = datetime.fromisoformat(str(text))
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def place_label(place: Record) -> str:
    parts = (place.get("city"), place.get("region"), place.get("country"))
    return ", ".join(dict.fromkeys(filter(None, parts))) or place.get("text") or ""


def salary_label(salary: Record) -> str:
    low, high = cell(salary.get("min")), cell(salary.get("max"))
    if low and high:
        figures = str(low) if low == high else f"{low}-{high}"
    else:
        figures = f"from {low}" if low else f"up to {high}" if high else ""
    period = salary.get("period")
    return " ".join(filter(None, (figures, salary.get("currency"), period and f"per {period}")))


def cell(value: Any) -> Cell:
    """A number, text or nothing. Lists of phrases are joined, and any other structure becomes JSON."""
    if isinstance(value, str):
        return well_formed(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return well_formed("; ".join(filter(None, value)))
    return to_json(value).decode() if isinstance(value, dict | list | tuple) else well_formed(str(value))


def fit(text: str) -> str:
    """`text` itself if a spreadsheet cell can hold it, else its start and a mark that says so."""
    if len(text) <= MAX_CELL_LENGTH // 2:
        return text
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_CELL_LENGTH:
        return text
    return units[: 2 * (MAX_CELL_LENGTH - len(CUT_MARK))].decode("utf-16-le", "ignore") + CUT_MARK


def _dicts(value: Any) -> list[Record]:
    return value if isinstance(value, list) and all(isinstance(each, dict) for each in value) else []
