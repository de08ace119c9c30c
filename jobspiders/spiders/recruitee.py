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
from scrapy.http import TextResponse

from jobspiders.harvest.steps import Handover, Steps, Target
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.platforms.hosted import marked_up
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import whole_list, xml_rows
from jobspiders.problems import Gone, Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import Url

CLOSED = ("closed", "archived", "draft")
_APP = "[data-component=PublicApp][data-props]"


class RecruiteeSpider(TenantSpider):
    name = "recruitee"
    about = About(
        "Recruitee",
        "company, department, pay range, workplace, type, dates",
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
        "https://acme.recruitee.com/o/welder-2": "acme:welder-2",
        "https://acme.recruitee.com/l/nl/o/welder-2/c/new": "acme:welder-2",
        "https://acme.recruitee.com/api/feeds/offers.xml": "acme",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments[2:] if url.segments[:1] == ("l",) else url.segments:
            case ["o", slug, *_]:
                return cls.target(board, f"{url.origin}/o/{slug}", slug.lower(), site=url.origin)
            case [] | ["api", "offers" | "feeds", *_]:
                return cls.target(board, f"{url.origin}/", site=url.origin)
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if "PublicApp" in html and "recruitee" in html and Selector(html, type="html").css(_APP):
            return cls.served_at(url)
        if not html and (found := cls.locate(url.site, url)) and found.posting_id:
            return Handover(found, guessed=True)
        return super().embedded(url, html)

    def read_board(self, target: Target) -> Steps:
        yield self.ask(f"{target['site']}/api/offers/", self.parse_json, on_problem=self.json_failed, public_api=True)

    read_posting = read_board

    def parse_json(self, response: TextResponse, target: Target) -> Steps:
        return whole_list(response.json()["offers"], lambda offer: _posting(offer, target["site"]), target)

    def json_failed(self, problem: Problem, target: Target) -> Steps:
        yield self.ask(f"{target['site']}/api/feeds/offers.xml", self.parse_xml, public_api=True)

    def parse_xml(self, response: TextResponse, target: Target) -> Steps:
        return whole_list(xml_rows(response, "offers", "offer"), lambda offer: _posting(offer, target["site"]), target)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        config = _config(response.selector)
        if "offers" not in config:
            return super().parse_hosted_board(response, target)
        offers = [each for each in config["offers"] if each.get("status", "published") == "published"]
        return whole_list(offers, lambda offer: _from_page(offer, config, response), target)

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        config, marked = _config(response.selector), marked_up(response, response.url)
        slug = row.posting_id if row else target.posting_id
        offer = next((each for each in config.get("offers") or () if each["slug"].lower() == slug), None)
        if offer and offer.get("status") not in CLOSED:
            posting = _from_page(offer, config, response)
            # Only the JSON-LD has the dates.
            return [filled_from(posting, marked) if marked else posting]
        if offer or ("offers" in config and not marked):
            raise Gone("the posting is closed: its page no longer shows it")
        return super().parse_hosted_posting(response, target, row)


def _config(page: Selector) -> dict[str, Any]:
    props = page.css(_APP).attrib.get("data-props")
    return dict(json.loads(props)["appConfig"]) if props else {}


def _posting(offer: dict[str, Any], site: str) -> Posting:
    """An offer of the JSON or of the XML feed, which use the same names."""
    url = offer.get("careers_url") or f"{site}/o/{offer['slug']}"
    requirements, pay = offer.get("requirements") or "", offer.get("salary") or {}
    return Posting(
        posting_id=offer["slug"].lower(),
        board=RecruiteeSpider.board_of(Url.of(url)),
        url=url,
        apply_url=offer.get("careers_apply_url") or offer.get("apply_url") or f"{url}/c/new",
        title=offer.get("title"),
        description=sections(
            (None, offer.get("highlight")),
            (None, offer.get("description")),
            # Most employers write a heading of their own; a bare list needs one.
            ("Requirements" if requirements.startswith(("<ul", "<ol")) else None, requirements),
        ),
        company=offer.get("company_name"),
        department=offer.get("department"),
        places=[
            Place(
                city=each.get("city"),
                region=each.get("state") or each.get("state_name"),
                country=each.get("country_code") or each.get("country"),
            )
            for each in offer.get("locations") or [offer]
            if each
        ],
        workplace=next((kind for kind in ("remote", "hybrid", "on_site") if offer.get(kind) in (True, "true")), None),
        employment_type=offer.get("employment_type_code"),
        pay=[Pay(*map(pay.get, ("min", "max", "currency", "period")))] if pay.get("min") or pay.get("max") else [],
        posted_at=offer.get("published_at"),
        updated_at=offer.get("updated_at"),
        expires_at=offer.get("close_at"),
    )


def _from_page(offer: dict[str, Any], config: dict[str, Any], page: TextResponse) -> Posting:
    """The page's offer, respelt as the API has it."""

    def words(thing: dict[str, Any]) -> dict[str, Any]:
        translations = thing.get("translations") or {}
        return dict(translations.get(offer.get("primaryLangCode")) or next(iter(translations.values()), {}))

    text = words(offer)
    locations = {each["id"]: each for each in config.get("locations") or ()}
    departments = {each["id"]: each for each in config.get("departments") or ()}
    respelt = offer | {
        "title": text.get("title"),
        "highlight": text.get("highlightHtml"),
        "description": text.get("descriptionHtml"),
        "requirements": text.get("requirementsHtml"),
        "company_name": config["site"].get("name"),
        "department": words(departments.get(offer.get("departmentId"), {})).get("name"),
        "country_code": offer.get("countryCode"),
        "locations": [
            words(each) | {"country_code": each.get("countryCode")}
            for each in map(locations.get, offer.get("locationIds") or ())
            if each
        ],
        "on_site": offer.get("onSite"),
        "employment_type_code": offer.get("employmentType"),
    }
    return replace(_posting(respelt, Url.of(page.url).origin), source="markup")
