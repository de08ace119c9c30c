"""Recognises a job among a page's data by the names of its keys, and reads it."""

from html import escape
from typing import Any, NamedTuple

from jobspiders.items import Pay, Place, Posting
from jobspiders.page.bootstrap import bootstrapped_objects
from jobspiders.page.htmltree import web_url
from jobspiders.page.layout import Page
from jobspiders.page.markup import page_names
from jobspiders.page.schemaorg import is_job_posting, posting_from_schema
from jobspiders.page.title import names_a_role
from jobspiders.page.words import fold_name, letters, phrases, width
from jobspiders.text.richtext import plain_text, sections
from jobspiders.text.words import key as word_key

MAX_JOBS = 100  # looked at in one page's data

_MIN_DESCRIPTION = 150
_JOB_KEYS = ("pay", "employment_type", "workplace", "department", "apply_url", "more_description")
_NAME_KEYS = ("name", "label", "title", "text", "displayname", "value")


class DataJob(NamedTuple):
    posting: Posting
    closed: bool


class Record:
    """An object of a page's data, whose keys are matched without case or separators."""

    def __init__(self, data: dict[str, Any], language: str) -> None:
        self.data, self.language = data, language
        self.by_key = {key.replace("_", "").replace("-", "").lower(): value for key, value in data.items()}

    def values(self, name: str) -> list[Any]:
        found = (self.by_key.get(key) for key in phrases(f"facts.keys.{name}").entries)
        return [self.translated(value) for value in found if value not in (None, "") and value is not False]

    def text(self, name: str) -> str | None:
        return next(filter(None, map(self.name_of, self.values(name))), None)

    def translated(self, value: Any) -> Any:
        """The page's language from {"cs": ..., "en": ...}."""
        if isinstance(value, dict) and value and all(len(key) == 2 and key != "id" and key != "to" for key in value):
            return value.get(self.language) or next(filter(None, value.values()), None)
        return value

    def name_of(self, value: Any) -> str | None:
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, dict):
            inner = Record(value, self.language).by_key
            value = self.translated(next(filter(None, map(inner.get, _NAME_KEYS)), None) or value)
        return plain_text(value) if isinstance(value, str) and value != "undefined" else None

    def prose(self, value: Any) -> str | None:
        if isinstance(value, dict):
            value = next(filter(None, map(value.get, ("html", "rendered", "text", "value"))), None)
        if isinstance(value, list) and value and all(isinstance(each, str) and " " in each for each in value):
            return "<ul>" + "".join(f"<li>{escape(each)}</li>" for each in value) + "</ul>"
        return value if isinstance(value, str) and width(value[:100]) > 30 else None


def data_job(html: str, page: Page) -> DataJob | None:
    """The job that the page is about, if its data holds it."""
    jobs: list[tuple[Record, Posting]] = []
    for key, data in bootstrapped_objects(html, page.root):
        record = Record(data, page.language[:2]) if len(data) > 1 else None
        if record and (posting := _posting(key, record, page.url)):
            jobs.append((record, posting))
            if len(jobs) == MAX_JOBS:
                break
    names = page_names(page)
    chosen = (
        [job for job in jobs if _is_addressed(job[0], page)]
        or [job for job in jobs if any(letters(job[1].title) in name for name in names)]
        or ([] if any(line.prose for line in page.content) or "#" in page.url else jobs)
    )
    if len({posting.title for _, posting in chosen}) != 1:
        return None
    record, posting = max(chosen, key=lambda job: len(job[1].description or ""))
    closed = any(flag is True for flag in record.values("closed_flags"))
    return DataJob(posting, closed or word_key(record.text("status") or "") in phrases("facts.keys.closed_statuses"))


def _is_addressed(record: Record, page: Page) -> bool:
    ids = (
        fold_name(str(each).rstrip("/").rpartition("/")[2][:200])
        for each in record.values("identity")
        if isinstance(each, str | int)
    )
    return any(
        len(each) > 2
        and f" {each} " in f" {page.address} "
        and not phrases("sections.advert.hiring").occur_in(each.replace(" ", ""))
        for each in ids
    )


def _posting(key: str, record: Record, url: str) -> Posting | None:
    if "@type" in record.data and is_job_posting(record.data):
        posting = posting_from_schema(record.data, url)
        return posting if posting.title and posting.description else None
    title = record.text("title")
    description = _description(record) if title and len(title) <= 200 else None
    if not title or not description:
        return None
    called_a_job = phrases("sections.advert.hiring").occur_in(fold_name(key)) or any(
        each.startswith("job") for each in record.by_key
    )
    if called_a_job + names_a_role(title) + min(sum(bool(record.values(name)) for name in _JOB_KEYS), 2) < 2:
        return None
    employer = next((each for each in record.values("company") if isinstance(each, dict)), {})
    logo = next(filter(None, map(employer.get, ("logoUrl", "logo_url", "logo"))), None)
    return Posting(
        posting_id=None,
        url=url,
        source="markup",
        title=title,
        description=description,
        company=record.text("company"),
        company_logo=web_url(logo, "") or (web_url(logo, url) if str(logo).startswith("/") else None),
        department=record.text("department"),
        places=next(filter(None, (_places(record, value) for value in record.values("place"))), []),
        workplace=record.text("workplace") or ("remote" if record.by_key.get("remote") is True else None),
        employment_type=record.text("employment_type"),
        pay=_pay(record),
        posted_at=next((each for each in record.values("posted_at") if isinstance(each, str | int)), None),
        expires_at=next((each for each in record.values("expires_at") if isinstance(each, str | int)), None),
        apply_url=web_url(record.text("apply_url"), url),
    )


def _description(record: Record) -> str | None:
    main = next(filter(None, map(record.prose, record.values("description"))), None)
    more = phrases("facts.keys.more_description")
    parts: list[tuple[str | None, str | None]] = [(None, main)] if main else []
    for key, value in record.data.items():
        name = fold_name(key)
        body = record.prose(record.translated(value)) if name.replace(" ", "") in more else None
        if body and letters(plain_text(body))[:80] not in letters(plain_text(main)):
            parts.append((name.capitalize(), body))
    if sum(width(body or "") for _, body in parts) < _MIN_DESCRIPTION:
        return None
    return main if main and len(parts) == 1 else sections(*parts)


def _places(record: Record, value: Any) -> list[Place]:
    places = []
    for each in value[:100] if isinstance(value, list) else [value]:
        parts = Record(each if isinstance(each, dict) else {}, record.language).by_key
        city, region, country = (
            next(filter(None, (record.name_of(parts.get(key)) for key in keys)), None)
            for keys in (("city", "cityname", "locality", "place"), ("region", "state"), ("countrycode", "country"))
        )
        spelt = (value for value in parts.values() if isinstance(value, str) and ", " in value)
        text = None if city else record.name_of(each) or record.name_of(parts.get("address") or next(spelt, None))
        if city or text or country:
            places.append(Place(text, city, region, country))
    return places


def _pay(record: Record) -> list[Pay]:
    if any(record.by_key.get(key) is False for key in ("showsalary", "salaryvisible", "displaysalary")):
        return []
    stated = next(iter(record.values("pay")), None)
    salary = {key: value for key, value in record.by_key.items() if "salary" in key or key in ("currency", "payperiod")}
    source = Record(stated if isinstance(stated, dict) else salary, record.language)
    low, high = (
        next((each for each in source.values(name) if type(each) in (int, float, str) and each), None)
        for name in ("pay_min", "pay_max")
    )
    if low or high:
        return [Pay(low, high, source.text("pay_currency"), source.text("pay_period"))]
    text = record.name_of(stated)
    return [Pay(text=text)] if text else []
