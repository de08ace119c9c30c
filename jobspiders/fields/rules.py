"""The rules that need no model. Each fills only what is empty: stated values first, then the title, then prose."""

from collections.abc import Iterator
from contextlib import contextmanager

from scrapy.settings import BaseSettings

from jobspiders.fields import employment, stated, workplace
from jobspiders.fields.categories import categories_of
from jobspiders.fields.lists import requirements_and_benefits
from jobspiders.fields.places import GazetteerError, country_code, places_in_text, resolve_places, rests_on_default
from jobspiders.fields.salary import PayReading, read_pay
from jobspiders.items import Job, Place, Source
from jobspiders.llm.config import positive_number
from jobspiders.problems import Stopped, Unfit
from jobspiders.text.richtext import RichText

DEFAULT_MAX_MONTHLY_CNY = 100_000


def max_monthly_cny(settings: BaseSettings) -> float:
    return positive_number(settings, "JOBSPIDERS_MAX_MONTHLY_CNY") or DEFAULT_MAX_MONTHLY_CNY


def fill_description(job: Job, description: RichText, source: Source, quote: str | None = None) -> None:
    job.fill("description_html", description.html, source, quote)
    job.fill("description_markdown", description.markdown, source, quote)
    job.fill("description_text", description.text, source, quote)
    for name, (items, heading) in requirements_and_benefits(description.lists).items():
        if not getattr(job, name):
            job.fill(name, items, "text", heading)


def apply_rules(job: Job, max_monthly_cny: float) -> None:
    title, text = job.title or "", job.description_text or ""
    places = stated.places(job.posting.places)
    if not job.locations or has_only_default_country(job):
        with needing_gazetteer():
            _read_locations(job, places, title, text)
    if not job.workplace:
        _read_workplace(job, places, title, text)
    if not job.employment_type:
        _read_employment_type(job, title, text)
    if not job.salary:
        # After the locations, which say whose dollar or krona is meant.
        pay = stated.pay(job.posting.pay)
        reading = read_pay(pay, title, text, locations=job.locations, max_monthly_cny=max_monthly_cny)
        fill_salary(job, reading, job.posting.source_of("pay") if reading.origin == "field" else "text")
    if not job.categories:
        categories, quote = categories_of(title, job.department)
        job.fill("categories", categories, "text", quote)


def fill_salary(job: Job, reading: PayReading, source: Source) -> None:
    job.rejected += [rejection for rejection in reading.rejections if rejection not in job.rejected]
    if reading.salaries:
        main, *others = reading.salaries
        job.fill("salary", main, source, reading.quote)
        if others:
            job.fill("other_salaries", others, source, "\n".join(filter(None, (s["text"] for s in others))) or None)
        for part in reading.inferred:
            job.provenance[f"salary.{part}"] = {"source": "inferred", "quote": None}


@contextmanager
def needing_gazetteer() -> Iterator[None]:
    """Without the gazetteer a posting is held back: sent out with no places, it would never be told again."""
    try:
        yield
    except GazetteerError as error:
        raise Unfit(str(error)) from Stopped(str(error))


def default_country(job: Job) -> str | None:
    name = job.posting.default_country or job.posting.profile.default_country
    return country_code(name) if name else None


def has_only_default_country(job: Job) -> bool:
    """True when the posting itself names nowhere."""
    return bool(job.locations) and job.provenance["locations"]["source"] == "default" and not job.locations[0]["text"]


def _read_locations(job: Job, places: list[Place], title: str, text: str) -> None:
    posting, country = job.posting, default_country(job)

    def source_of(named: list[Place], source: Source) -> Source:
        return "default" if rests_on_default(named, country) else source

    def fill_from(named: list[Place], field: str) -> None:
        job.fill(
            "locations", resolve_places(named, default_country=country), source_of(named, posting.source_of(field))
        )

    if places:
        fill_from(places, "places")
    if not _names_somewhere(job) and (fallback := stated.places(posting.fallback_places)):
        fill_from(fallback, "fallback_places")
    if not _names_somewhere(job) and (found := places_in_text(title, text, default_country=country)):
        job.fill("locations", found[0], source_of([Place(each["text"]) for each in found[0]], "text"), found[1])
    if not job.locations and country:
        job.fill("locations", [place | {"text": None} for place in resolve_places([Place(country=country)])], "default")


def _names_somewhere(job: Job) -> bool:
    named = any(place["city"] or place["region"] or place["country"] for place in job.locations)
    return named and not has_only_default_country(job)


def _read_workplace(job: Job, places: list[Place], title: str, text: str) -> None:
    posting = job.posting
    if value := workplace.stated_workplace(stated.label(posting.workplace)):
        job.fill("workplace", value, posting.source_of("workplace"))
    elif found := workplace.workplace_in_places(places):
        job.fill("workplace", found[0], posting.source_of("places"), found[1])
    elif found := workplace.workplace_in_title(title) or workplace.workplace_in_text(text):
        job.fill("workplace", found[0], "text", found[1])


def _read_employment_type(job: Job, title: str, text: str) -> None:
    value = employment.stated_employment_type(stated.label(job.posting.employment_type))
    in_title = employment.employment_type_in_title(title)
    # "Full time" gives only the hours, and is many a form's default: a title that says "Intern" knows better.
    if value and not (value == "full_time" and in_title and in_title[0] != value):
        job.fill("employment_type", value, job.posting.source_of("employment_type"))
    elif found := in_title or employment.employment_type_in_text(text):
        job.fill("employment_type", found[0], "text", found[1])
