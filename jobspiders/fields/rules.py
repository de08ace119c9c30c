"""The rules that need no model, a function for each stage. Stated values come first, then the title, then prose."""

from jobspiders.fields import poster, stated
from jobspiders.fields.advert import advert_of
from jobspiders.fields.dates import iso_date
from jobspiders.fields.display_title import fill_display_title
from jobspiders.fields.employer import employer_type, is_adviser, stated_name
from jobspiders.fields.placeholders import is_placeholder
from jobspiders.fields.places import (
    country_code,
    has_namesake_abroad,
    places_in_text,
    read_area,
    resolve_places,
    rests_on_default,
)
from jobspiders.fields.plain import FIELDS
from jobspiders.fields.salary import PayReading, read_pay
from jobspiders.fields.title import clean_title
from jobspiders.items import MAX_MONTHLY_CNY, EmployerType, Job, Place, Posting, Source
from jobspiders.text.richtext import RichText, rich_text
from jobspiders.urls import without_tracking

_DATES = ("posted_at", "updated_at", "expires_at")


def finished_record(posting: Posting, max_monthly_cny: float = MAX_MONTHLY_CNY) -> Job:
    """The record that the stages make of `posting` when no model is set. It may lack a title."""
    job = read_text(posting, max_monthly_cny)
    read_advert(job)
    fill_display_title(job)
    return job


def read_advert(job: Job) -> None:
    """Every rule that reads the title and the description. Each fills only what is empty."""
    for rule in (read_employer, read_places, read_salary, read_fields, read_remote_area):
        rule(job)


def read_text(posting: Posting, max_monthly_cny: float = MAX_MONTHLY_CNY) -> Job:
    if isinstance(posting.url, str):
        posting.url = without_tracking(posting.url)  # on the posting, so that a new campaign tag is not an update
    job = Job.of(posting)
    job.max_monthly_cny = max_monthly_cny
    title = clean_title(posting.title) if isinstance(posting.title, str) else None
    values = {
        "title": None if is_placeholder(title) else title,
        "company": stated_name(stated.words(posting.company)),
        "company_logo": stated.web_url(posting.company_logo, posting.url),
        "apply_url": stated.web_url(posting.apply_url, posting.url),
        "department": stated.label(posting.department),
        **dates_of(posting),
    }
    for name, value in values.items():
        job.fill(name, value, posting.source_of(name))
    job.fill(
        "company", stated.words(posting.display_name or (None if job.company else posting.default_company)), "default"
    )
    job.fill("company_logo", stated.web_url(posting.logo, posting.url), "default")
    if isinstance(posting.description, str):
        _read_description(job, posting.description)
    return job


def dates_of(posting: Posting) -> dict[str, str | None]:
    """The one part of a record that depends on the day: "3 days ago" means another day tomorrow."""
    return {name: iso_date(getattr(posting, name), zone=posting.profile.time_zone) for name in _DATES}


def _read_description(job: Job, source: str) -> None:
    try:
        description = rich_text(source, job.posting.url)
    except ValueError as error:
        job.reject("description", str(error), "unreadable")
        return
    if not is_placeholder(description.text):
        fill_description(job, description, job.posting.source_of("description"))


def fill_description(job: Job, description: RichText, source: Source, quote: str | None = None) -> None:
    job.description = description
    job.fill("description_html", description.html, source, quote)
    job.fill("description_markdown", description.markdown, source, quote)
    job.fill("description_text", description.text, source, quote)


def read_employer(job: Job) -> None:
    if not job.school:
        job.fill("school", stated.words(job.posting.school), job.posting.source_of("school"))
    advert, teaches = advert_of(job), poster.is_teaching(job)
    if not job.company and (named := next(poster.labelled_name(advert, "employer_labels"), None)):
        job.fill("company", named[0], "text", named[1])
    strict = job.posting.profile.strict_school_names
    schools = (each for each in poster.labelled_name(advert, "school_labels") if _kind(job, each[0]) == "school")
    is_person = bool(job.company and poster.is_person(job.company))
    is_company = job.company and _kind(job, job.company) == "company" and not (teaches or is_person)
    school = None if is_company else next(schools, None)
    if job.company and not (is_person and (teaches or school)):
        evidence, kind = job.provenance["company"], _kind(job, job.company)
        if teaches and kind == "company" and (is_adviser(job.company) or poster.says_it_recruits(advert)):
            kind = "recruiter"
        _classify(job, job.company, kind, evidence["source"], evidence["quote"])
    if teaches and not job.school:
        school = school or poster.introduced_school(advert, strict=strict)
    if school and not job.school:
        name_employer(job, school[0], "text", school[1])


def name_employer(job: Job, name: str, source: Source, quote: str | None) -> None:
    """Take a name from the advert. It replaces a poster's that says nothing of the employer."""
    if not job.company or (not job.employer_type and job.provenance["company"]["source"] != "default"):
        job.fill("company", name, source, quote)
    _classify(job, name, _kind(job, name), source, quote)


def _kind(job: Job, name: str) -> EmployerType | None:
    return employer_type(name, strict=job.posting.profile.strict_school_names)


def _classify(job: Job, name: str, kind: EmployerType | None, source: Source, quote: str | None) -> None:
    if not job.employer_type:
        job.fill("employer_type", kind, "inferred", name)
    if kind in ("school", "recruiter") and not getattr(job, kind):
        job.fill(kind, name, source, quote)


def read_salary(job: Job) -> None:
    if not job.salary:
        pay, title = stated.pay(job.posting.pay), job.title or ""
        reading = read_pay(pay, title, advert_of(job), locations=job.locations, max_monthly_cny=job.max_monthly_cny)
        fill_salary(job, reading, job.posting.source_of("pay") if reading.origin == "field" else "text")


def fill_salary(job: Job, reading: PayReading, source: Source) -> None:
    job.rejected += [rejection for rejection in reading.rejections if rejection not in job.rejected]
    if reading.salaries:
        main, *others = reading.salaries
        job.fill("salary", main, source, reading.quote)
        if others:
            job.fill("other_salaries", others, source, "\n".join(filter(None, (s["text"] for s in others))) or None)
        if reading.doubt:
            job.doubt("salary", reading.doubt)
        for part in reading.inferred:
            job.provenance[f"salary.{part}"] = {"source": "inferred", "quote": None}


def read_fields(job: Job) -> None:
    for field in FIELDS:
        if job.lacks(field.name) and (found := field.read(job)):
            job.fill(field.name, *found)


def default_country(job: Job) -> str | None:
    name = job.posting.default_country or job.posting.profile.default_country
    return country_code(name) if name else None


def has_only_default_country(job: Job) -> bool:
    """True when the posting itself names nowhere."""
    return bool(job.locations) and job.provenance["locations"]["source"] == "default" and not job.locations[0]["text"]


def read_places(job: Job) -> None:
    if job.locations and not has_only_default_country(job):
        return
    posting, country = job.posting, default_country(job)
    title, text = job.title or "", advert_of(job)

    def source_of(named: list[Place], source: Source) -> Source:
        return "default" if rests_on_default(named, country) else source

    def fill_from(named: list[Place], field: str) -> None:
        job.fill(
            "locations", resolve_places(named, default_country=country), source_of(named, posting.source_of(field))
        )

    if places := stated.places(posting.places):
        fill_from(places, "places")
    if not _names_somewhere(job) and (fallback := stated.places(posting.fallback_places)):
        fill_from(fallback, "fallback_places")
    if not _names_somewhere(job) and (found := places_in_text(title, text, default_country=country)):
        job.fill("locations", found[0], source_of([Place(each["text"]) for each in found[0]], "text"), found[1])
    elif _names_only_country(job) and (home := job.locations[0]["country"]):
        towns, quote = places_in_text(title, text, default_country=home) or ([], None)
        if all(each["city"] and each["country"] == home for each in towns):
            job.fill("locations", towns, "text", quote)
    if not country and len(job.locations) == 1 and has_namesake_abroad(job.locations[0]):
        job.doubt("locations", "no country is named, and another has a town of this name")
    if not job.locations and country:
        job.fill("locations", [place | {"text": None} for place in resolve_places([Place(country=country)])], "default")


def read_remote_area(job: Job) -> None:
    if job.workplace != "remote" or job.remote_area:
        return
    posting = job.posting
    places = stated.places(posting.places) or stated.places(posting.fallback_places)
    area, field, quote = read_area(stated.places(posting.remote_places), places, job.title or "", advert_of(job))
    job.fill("remote_area", area.record(job.locations), posting.source_of(field) if field else "text", quote)


def _names_only_country(job: Job) -> bool:
    """Not of a remote job, for which a country is the whole answer."""
    if len(job.locations) != 1 or job.locations[0]["city"] or job.locations[0]["region"]:
        return False
    words = f"{job.locations[0]['text']} {stated.label(job.posting.workplace)} {job.title}".lower()
    return not job.posting.remote_places and "remot" not in words and "telecommute" not in words


def _names_somewhere(job: Job) -> bool:
    named = any(place["city"] or place["region"] or place["country"] for place in job.locations)
    return named and not has_only_default_country(job)
