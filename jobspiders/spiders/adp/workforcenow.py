"""ADP Workforce Now.

Endpoints: /v1/job-requisitions[/{id}], 20 rows a page, counted from 1; only /client-features names the employer.
Traps: a posting shows only in its own locale; any other locale, an unknown career centre and a closed job are all an
empty 200.
"""

from typing import Any
from urllib.parse import quote, urlencode

from jobspiders.platforms import (
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    NotFound,
    Page,
    Pay,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    Unreadable,
    fetch_json,
    optional,
    paged,
)
from jobspiders.spiders.adp.requisitions import places, work_level

PAGE = "https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html"
API = "https://workforcenow.adp.com/mascsr/default/careercenter/public/events/staffing"
PAGE_SIZE = 20
USUAL_LOCALES = ("en_US", "en_CA", "fr_CA", "es_US")


def page(job: str | None, **parts: str) -> str:
    return f"{PAGE}?" + urlencode({name: value for name, value in {**parts, "jobId": job}.items() if value})


def read_board(target: Target) -> Steps:
    """Pages and locales go one after another, so that a translated posting is always read in the same one."""
    company = yield from _company(target)
    locales, problem = yield from _locales(target)
    if problem and not isinstance(problem, NotFound):
        yield Shortfall(f"its languages could not be read ({problem})")
    for locale in locales:
        yield from _list(target, locale, company, is_guessed=bool(problem and not target["lang"]))


def read_posting(target: Target) -> Steps:
    company = yield from _company(target)
    locales, problem = yield from _locales(target)
    try:
        yield from _detail(target, str(target.posting_id), locales, company)
    except Gone:
        if problem and not isinstance(problem, NotFound):  # it may be open in a language that was not tried
            raise problem from None
        raise


def _company(target: Target) -> Fetching[str | None]:
    client = yield from optional(fetch_json(_api(target, "client-features"), "meta"))
    return _custom(client, "ClientName") if client else None


def _locales(target: Target) -> Fetching[tuple[list[str], Problem | None]]:
    """The locales to read, the URL's own first, and the problem if the centre's could not be had."""
    try:
        settings = yield from fetch_json(_api(target, "v1/content-links/career-center"), "meta")
    except Problem as problem:
        return [target["lang"]] if target["lang"] else list(USUAL_LOCALES), problem
    if _custom(settings, "PublishedIndicator") is False:
        raise Gone("ADP has no such published career centre; check the URL's ccId")
    return list(dict.fromkeys(filter(None, (target["lang"], *(_customs(settings, "Locale") or USUAL_LOCALES))))), None


def _list(target: Target, locale: str, company: str | None, *, is_guessed: bool) -> Steps:
    def ask(at: At) -> Fetching[Page[Data]]:
        url = _api(target, "v1/job-requisitions", locale) + f"&$skip={at.offset + 1}&$top={PAGE_SIZE}"
        answer = yield from fetch_json(url, rows="jobRequisitions")
        if jobs := answer.rows("jobRequisitions"):
            return Page(jobs, answer("meta.totalNumber"))
        return Page([], None if is_guessed else 0)

    def listed(job: Data) -> Listed:
        row = _posting(job, target, locale, company)
        return Listed(row, _detail(target, str(row.posting_id), [locale], company))

    return paged(ask, listed, in_turn=True, is_part=True)


def _detail(target: Target, posting_id: str, locales: list[str], company: str | None) -> Steps:
    for locale in locales:
        job = yield from fetch_json(_api(target, f"v1/job-requisitions/{quote(posting_id, safe='')}", locale))
        if job("itemID"):
            yield _posting(job, target, locale, company)
            return
        if job("customFieldGroup") is None:
            raise Unreadable("ADP gave an unexpected answer for the posting; it may be down, or have changed")
    raise Gone("the posting is closed")


def _api(target: Target, path: str, locale: str | None = None) -> str:
    languages = {"lang": locale, "locale": locale} if locale else {}
    return f"{API}/{path}?" + urlencode({"cid": target["cid"], "ccId": target["ccId"], **languages})


def _posting(job: Data, target: Target, locale: str, company: str | None) -> Posting:
    posting_id = _custom(job, "ExternalJobID") or job["itemID"]
    low, high = job.part("payGradeRange.minimumRate"), job.part("payGradeRange.maximumRate")
    currency = low("currencyCode") or high("currencyCode")
    # "Up to" comes as a minimum of 0.
    pay = Pay(low("amountValue") or None, high("amountValue") or None, currency, _custom(job, "SalaryType"))
    return Posting(
        posting_id=posting_id,
        url=page(posting_id, **{**target.parts, "lang": locale}),
        title=job("requisitionTitle"),
        description=job("requisitionDescription"),
        company=company,
        department=_custom(job, "HomeDepartment"),
        places=places(job),
        employment_type=work_level(job),
        pay=[pay if pay.min or pay.max else Pay(text=_custom(job, "SalaryRange"))],
        language=locale,
        posted_at=job("postDate"),
    )


def _customs(holder: Data, name: str) -> list[Any]:
    """The values of the custom fields called `name`, whichever list of the group they are in."""
    return [
        each(key)
        for fields in (holder("customFieldGroup") or {}).values()
        for each in Data(fields).each()
        if each("nameCode.codeValue") == name
        for key in ("stringValue", "shortName", "indicatorValue")
        if key in each()
    ]


def _custom(holder: Data, name: str) -> Any:
    return next(iter(_customs(holder, name)), None)
