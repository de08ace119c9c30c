"""Recruitee (Tellent).

URLs: {company}.recruitee.com[/l/{lang}][/o/{slug}[/c/new]], and the same paths on an employer's domain.
Endpoints: /api/offers/, then /api/feeds/offers.xml, then the `data-props` of the page; each holds the whole board.
Traps: from February 2027 the JSON answers 401 without an employer's token; a URL has only the slug, so that is the
posting's id; `location` is a placeholder on remote jobs; a translation may be filed under the wrong language. A site
on its own domain never names its subdomain, so the board in an id is the host of the job's own URL.
"""

import json
import re
from dataclasses import replace
from typing import Any

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Gone,
    Pay,
    Place,
    Posting,
    Problem,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch,
    fetch_json,
    filled_from,
    sections,
    whole_list,
)

CLOSED = ("closed", "archived", "draft")
_APP = "[data-component=PublicApp][data-props]"


class RecruiteeSpider(TenantSpider):
    name = "recruitee"
    about = About(
        "Recruitee",
        "company, department, pay range, workplace, type, seniority, education, dates",
        "vendor docs and recorded responses",
        "https://everdrop.recruitee.com/",
    )
    domains = ("recruitee.com",)
    vendor_domains = ("tellent.com",)
    slug_url = "https://{}.recruitee.com/"
    widget = re.compile(r"//([\w-]{1,63})\.recruitee\.com/api/(?:offers|feeds)")
    reads_posting_from_list = True
    examples = {
        "https://acme.recruitee.com/": "acme",
        "https://acme.recruitee.com/l/de": "acme",
        "https://acme.recruitee.com/open-positions": "acme",
        "https://acme.recruitee.com/o/welder-2": "acme:welder-2",
        "https://acme.recruitee.com/l/nl/o/welder-2/c/new": "acme:welder-2",
        "https://acme.recruitee.com/api/feeds/offers.xml": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        """An employer names its pages freely, and may put its list on any."""
        return cls.served_at(url) if cls.tenant(url) else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments[2:] if url.segments[:1] == ("l",) else url.segments:
            case ["o", slug, *_]:
                return cls.target(board, f"{url.origin}/o/{slug}", slug.lower(), site=url.origin)
            case [] | ["api", "offers" | "feeds", *_]:
                return cls.target(board, f"{url.origin}/", site=url.origin)
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        is_served = "PublicApp" in html and "recruitee" in html and Selector(html, type="html").css(_APP)
        return cls.served_at(url) if is_served else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        found = None if html else cls.locate(url.site, url)
        return found if found and found.posting_id else None

    def read_board(self, target: Target) -> Steps:
        site = target["site"]
        try:
            offers = (yield from fetch_json(f"{site}/api/offers/", rows="offers", public_api=True)).rows("offers")
        except Problem:
            url = f"{site}/api/feeds/offers.xml"
            offers = yield from fetch(url, lambda feed: feed.xml_rows("offers", "offer"), public_api=True)
        yield from whole_list(offers, lambda offer: _posting(offer, site), target)

    def read_hosted_board(self, target: Target) -> Steps:
        page, config = yield from fetch(target.url, lambda page: (page, _config(page)))
        if config("offers") is None:
            yield from self.linked_postings(page, target)
            return
        offers = [each for each in config.rows("offers") if each("status") in (None, "published")]
        yield from whole_list(offers, lambda offer: _from_page(offer, config, page), target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        config, marked = _config(page), page.marked_up()
        offer = next((each for each in config.each("offers") if each["slug"].lower() == target.posting_id), None)
        if offer and offer("status") not in CLOSED:
            return filled_from(_from_page(offer, config, page), marked)  # only the JSON-LD has the dates
        if offer or (config("offers") is not None and not marked):
            raise Gone("the posting is closed: its page no longer shows it")
        return super().posting_on(page, target, row)


def _config(page: Answer) -> Data:
    props = page.css(_APP).attrib.get("data-props")
    return Data(json.loads(props)["appConfig"] if props else None)


def _posting(offer: Data, site: str) -> Posting:
    """An offer of the JSON or of the XML feed, which use the same names."""
    url = offer("careers_url") or f"{site}/o/{offer['slug']}"
    requirements, pay = offer("requirements") or "", offer.part("salary")
    return Posting(
        posting_id=offer["slug"].lower(),
        board=RecruiteeSpider.board_of(Url.of(url)),
        url=url,
        apply_url=offer("careers_apply_url") or offer("apply_url") or f"{url}/c/new",
        title=offer("title"),
        description=sections(
            (None, offer("highlight")),
            (None, offer("description")),
            # Most employers write a heading of their own; a bare list needs one.
            ("Requirements" if requirements.startswith(("<ul", "<ol")) else None, requirements),
        ),
        company=offer("company_name"),
        department=offer("department"),
        places=[
            Place(None, each("city"), each("state") or each("state_name"), each("country_code") or each("country"))
            for each in offer.each("locations") or [offer]
            if each
        ],
        workplace=next((kind for kind in ("remote", "hybrid", "on_site") if offer(kind) in (True, "true")), None),
        employment_type=offer("employment_type_code"),
        seniority=offer("experience_code"),
        education=offer("education_code"),
        pay=[Pay(pay("min"), pay("max"), pay("currency"), pay("period"))] if pay("min") or pay("max") else [],
        posted_at=offer("published_at"),
        updated_at=offer("updated_at"),
        expires_at=offer("close_at"),
    )


def _from_page(offer: Data, config: Data, page: Answer) -> Posting:
    """The page's offer, respelt as the API has it."""

    def words(thing: Data) -> dict[str, Any]:
        translations = thing("translations") or {}
        return dict(translations.get(offer("primaryLangCode")) or next(iter(translations.values()), {}))

    text = words(offer)
    locations = {each["id"]: words(each) | {"country_code": each("countryCode")} for each in config.each("locations")}
    departments = {each["id"]: words(each).get("name") for each in config.each("departments")}
    respelt = {
        "title": text.get("title"),
        "highlight": text.get("highlightHtml"),
        "description": text.get("descriptionHtml"),
        "requirements": text.get("requirementsHtml"),
        "company_name": config("site.name"),
        "department": departments.get(offer("departmentId")),
        "country_code": offer("countryCode"),
        "locations": [locations[key] for key in offer("locationIds") or () if key in locations],
        "on_site": offer("onSite"),
        "employment_type_code": offer("employmentType"),
    }
    return replace(_posting(Data(offer() | respelt), page.address.origin), source="markup")
