"""What the pages of a SuccessFactors career site say."""

import re
from dataclasses import replace
from html import unescape
from urllib.parse import quote, unquote

from jobspiders.platforms import (
    Answer,
    Data,
    Place,
    Posting,
    Target,
    Url,
    iso_date,
    plain_text,
    posting_from_fields,
    sections,
    text_of,
)

_SIGNS = ("/platform/js/j2w/", "/platform/css/j2w/", "j2w.init(", "jobDisplayShell", "data-careersite-propertyid")
ROWS = "tr.data-row, li.job-tile"
_NUMBER = re.compile(r"\d{1,3}(?:[,.'\s]\d{3})+|\d+")
_TILE_TOTAL = re.compile(r"""jobRecordsFound\W{1,5}parseInt\(["'](\d+)""")
_MORE_PLACES = re.compile(r"\+ ?\d+ \D{1,30}$")
_ENDS_WITH_COUNTRY = re.compile(r"(.+?), ([A-Z]{2}), [^,]{0,9}\d[^,]{0,9}")


def check_first_page(page: Answer) -> None:
    if not page.css(f"{ROWS}, #noresults") and (is_error_page(page.address) or not serves(page.text)):
        raise ValueError("the page is not a list of jobs")


def check_later_page(page: Answer) -> None:
    if not page.css(f"{ROWS}, #noresults, #searchresults") and text_of(page.css("body")):
        raise ValueError("a later page is not a list of jobs")


def served_row(job: Data, target: Target, locale: str) -> Posting:
    slug = quote(unquote(unescape(job("unifiedUrlTitle") or job("urlTitle") or "job")), safe="")
    return Posting(
        posting_id=str(job["id"]),
        url=f"{target['origin']}/job/{slug}/{job['id']}-{locale}",
        title=job("unifiedStandardTitle"),
        places=[place(each()) for each in job.each("jobLocationShort")],
        posted_at=iso_date(job("unifiedStandardStart"), day_first=locale != "en_US"),
    )


def links_in_sitemap(response: Answer) -> list[Url]:
    if b"<rss" in response.body[:1000]:
        return [url for item in response.xml_rows("rss", "channel/item") if (url := response.link(item("link")))]
    return response.sitemap_links()


def serves(html: str) -> bool:
    return any(sign in html for sign in _SIGNS)


def is_error_page(url: Url) -> bool:
    return "errorpage" in url.segments[:2]


def stated_total(response: Answer) -> int | None:
    """The greatest number in "Results 1 - 25 of 1,633", as each language has its own order."""
    if stated := _TILE_TOTAL.search(response.text):
        return int(stated[1])
    caption = text_of(response.css(".paginationLabel, #tile-search-results-label")) or ""
    return max((int(re.sub(r"\D", "", each)) for each in _NUMBER.findall(caption[:200])), default=None)


def place(text: str) -> Place:
    text = _MORE_PLACES.sub("", (plain_text(text) or "")[:300]).strip()
    address = _ENDS_WITH_COUNTRY.fullmatch(text)
    return Place(text, country=address[2] if address else None)


def shown(response: Answer) -> Posting:
    """What the page shows. A tenant may label any property as it likes, so the label says what it holds."""
    labels = response.css(".joblayouttoken-label")
    pairs = [(text_of(label) or "", text_of(label.xpath("following-sibling::*[1]"))) for label in labels]
    fields = posting_from_fields(pairs)
    bodies = response.xpath("//*[@itemprop='description'][not(ancestor::*[@itemprop='description'])]")
    bodies = bodies or response.css(".jobdescription")
    parts = {text_of(body): body for body in bodies}
    places = filter(None, map(text_of, response.css(".jobGeoLocation")))

    def unlabelled(name: str) -> str | None:
        return text_of(
            response.xpath("//*[@data-careersite-propertyid=$name][not(preceding-sibling::span)]", name=name)
        )

    return replace(
        fields,
        title=text_of(response.css("[itemprop='title'], [data-careersite-propertyid='title'], #job-title")),
        description=sections(*((None, body.get()) for body in parts.values())),
        apply_url=response.css("a.dialogApplyBtn::attr(href), .applylink a.apply::attr(href)").get(),
        department=fields.department or unlabelled("department"),
        places=[place(each) for each in dict.fromkeys(places)] or fields.places,
        employment_type=fields.employment_type or unlabelled("shifttype"),
    )
