"""HRMOS.

URLs: hrmos.co/pages/{tenant}[/jobs], and /pages/{tenant}/jobs/{id} for a posting.
Endpoints: those pages. The list has 100 rows a page, and states its total.
Traps: an id is any string; a row has the advert's text without its line breaks, and one place of several; a closed
posting keeps its advert, with its button disabled; a script writes the pay into the page; no address names a country.
"""

import re
from dataclasses import replace
from urllib.parse import quote

from parsel import Selector, SelectorList

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Gone,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Profile,
    Steps,
    Target,
    Url,
    fetch,
    filled_from,
    paged,
    posting_from_fields,
    sections,
    text_of,
)

PAGES = "https://hrmos.co/pages"
PERIODS = {"年": "year", "月": "month", "日": "day", "時": "hour"}  # 年収, 月給, 日給, 時給
_NOT_THE_ADDRESS = re.compile(r"^[【\[(（][^】\])）]{0,60}[】\])）]|他\(\d+\)$")  # an office's name; "and 2 more"


class HrmosSpider(PlatformSpider):
    name = "hrmos"
    about = About("HRMOS", "company, logo, pay range, type, dates", "recorded responses")
    slug_url = PAGES + "/{}/jobs"
    frames = ("hrmos.co/pages/",)
    profile = Profile(default_country="JP")
    examples = {
        f"{PAGES}/acme": "acme",
        f"{PAGES}/acme/jobs?page=2": "acme",
        f"{PAGES}/acme/jobs/0004012": "acme:0004012",
        f"{PAGES}/acme/jobs/Eng_04/apply": "acme:Eng_04",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.site == "hrmos.co" and url.segments:
            case ["pages", tenant, "jobs", job, *_]:
                return cls.target(tenant, f"{PAGES}/{quote(tenant)}/jobs/{quote(job)}", job)
            case ["pages", tenant] | ["pages", tenant, "jobs"]:
                return cls.target(tenant, f"{PAGES}/{quote(tenant)}/jobs")
        return None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Posting]]:
            return fetch(f"{target.url}?page={at.number}" if at.number > 1 else target.url, read)

        def read(page: Answer) -> Page[Posting]:
            rows = self.rows_on(page, target)
            if not (rows or page.css("#jsi-joblist, .pg-count, link[href*=jobListPage]")):
                raise ValueError("the page is not a list of jobs")
            # "全 203 件中 100 件", which a page without rows leaves out.
            counts = [int(each.replace(",", "")) for each in page.css(".pg-count").xpath("string()").re(r"\d[\d,]*")]
            total = max(counts) if counts else page.css("#jsi-total-count::attr(value)").get()
            return Page(rows, total if total or rows or page.css(".pg-list-cassette") else 0)

        return paged(ask, lambda row: self.listed(target, row))

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        employer, rows = _employer(page), dict[str | None, Posting]()
        for link, found in self.posting_links(page, target):
            card = link.xpath("ancestor::li[has-class('pg-list-cassette')]") or SelectorList([link])
            place = _NOT_THE_ADDRESS.sub("", text_of(card.css(".sg-tag-location")) or "")
            row = replace(
                employer,
                posting_id=found.posting_id,
                url=found.url,
                title=text_of(card.css("h2")) or text_of(link),
                description=card.css(".pg-list-cassette-body").get(),
                places=[Place(place)] if place else [],
                employment_type=_type_among(card.css(".sg-tags li")),
            )
            rows.setdefault(found.posting_id, row)
        return list(rows.values())

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        if (buttons := page.css(".pg-apply-box a")) and len(buttons.css(".disabled")) == len(buttons):
            raise Gone("the posting is closed: it takes no more applications")
        posting = _shown(page, target.url)
        if marked := page.marked_up():
            # The markup has the better places and pay, but its text has lost its line breaks.
            facts = replace(marked, description=None, employment_type=None)
            posting = filled_from(filled_from(facts, posting), marked)
        page.check_open(posting, is_listed=bool(row))
        return posting


def _employer(page: Answer) -> Posting:
    logo = page.css(".sg-corporate-logo img").attrib
    name = logo.get("alt") or text_of(page.xpath("//th[normalize-space() = '会社名']/following-sibling::td"))
    name = name or (page.title.rpartition(" | ")[2] if " | " in page.title else None)
    return Posting(company=name, company_logo=logo.get("src"), source="selector")


def _type_among(tags: SelectorList[Selector]) -> str | None:
    """The tags are the employer's own, and the type is one of them."""
    return posting_from_fields(("Employment type", text_of(tag)) for tag in tags).employment_type


def _shown(page: Answer, url: str) -> Posting:
    def hidden(name: str) -> str | None:
        return page.css(f"input#jsi-{name}::attr(value)").get() or None

    table = page.css("section.pg-descriptions")[:1]  # the second is about the company
    map_links = table.css("a.pg-descriptions-location")
    addresses = map_links.xpath("..")
    map_links.drop()
    low, high = hidden("job-salary-amountFrom"), hidden("job-salary-amountTo")
    amount = table.css("#jsi-job-salary-amount-formatted")
    period = PERIODS.get((text_of(amount.xpath("../dt")) or "")[:1])
    for blank in amount if low or high else ():
        blank.root.text = " 〜 ".join(f"{each}円" if each else "" for each in (low, high))
    facts = [(text_of(line.css("th")), line.css("td").xpath("node()").getall()) for line in table.css("tr")]
    kinds = table.xpath(".//th[normalize-space() = '雇用形態']/../td") or page.css(".sg-corporate-summary li")
    body = [(None, part) for part in page.css(".pg-markdown").getall()]
    return replace(
        _employer(page),
        apply_url=f"{url}/apply",
        title=text_of(page.css("h1.sg-corporate-name")),
        description=sections(*body, *((label, "".join(value)) for label, value in facts)),
        places=[Place(_NOT_THE_ADDRESS.sub("", text_of(each) or "")) for each in addresses],
        employment_type=_type_among(kinds),
        pay=[Pay(low, high, "JPY", period)] if low or high else [],
        posted_at=hidden("published-date-start"),
        expires_at=hidden("published-date-end"),
    )
