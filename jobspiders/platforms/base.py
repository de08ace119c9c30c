"""What every spider shares: its arguments, and the parts that a platform fills in."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self, Unpack

from parsel import Selector
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobspiders.harvest.context import Context
from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.orders import Order
from jobspiders.harvest.plan import Plan, crawl_plan
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.routing import platforms
from jobspiders.harvest.run import Run, count_postings_back
from jobspiders.harvest.steps import Handover, Listed, Steps, Target
from jobspiders.items import Posting, Profile, filled_from
from jobspiders.platforms.answer import Answer, NoPosting, text_of
from jobspiders.platforms.embeds import frame_sources, without_links
from jobspiders.platforms.fetch import Options, fetch
from jobspiders.platforms.lists import stand_in
from jobspiders.problems import Gone
from jobspiders.urls import NotAUrl, Url


class HarvestSpider(Spider):
    """Turns its arguments into a plan, and hands that to a Run."""

    context: Context
    run: Run
    only_changes: bool  # for the report, which says what it holds

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, plan: Plan | None = None, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **arguments)
        count_postings_back(crawler)
        spider.context = Context(crawler)
        plan = plan or crawl_plan(cls.name, arguments, crawler.settings)
        spider.run, spider.only_changes = Run(spider.context, plan), plan.only_changes
        return spider

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        """Give each vendor with a limit of its own one download slot, unless the user has set the pace."""
        super().update_settings(settings)
        names = {"concurrency": "CONCURRENT_REQUESTS_PER_DOMAIN", "delay": "DOWNLOAD_DELAY"}
        ours = [key for key, name in names.items() if (settings.getpriority(name) or 0) < SETTINGS_PRIORITIES["spider"]]
        slots = {
            name: {key: getattr(spider.pace, key) for key in ours}
            for name, spider in platforms(settings).items()
            if spider.pace
        }
        settings.set("DOWNLOAD_SLOTS", slots | settings.getdict("DOWNLOAD_SLOTS"), "cmdline")

    async def start(self) -> AsyncIterator[Any]:
        async for request in self.run.start():
            yield request

    async def parse(self, response: Response, **kwargs: Any) -> Any:
        """Only stock `scrapy parse --depth` comes in here, with the page already fetched."""
        assert isinstance(response, TextResponse) and response.request
        target = self.context.router.page(Url.of(response.request.url))
        return await self.run.harvest(Order(target)).start(response)


@dataclass(frozen=True)
class About:
    """A platform's row in docs/platforms.md."""

    title: str
    supplies: str
    evidence: Literal["vendor docs and recorded responses", "recorded responses", "vendor docs", "second-hand reports"]
    live_board: str | None = None  # a public board for `make live`
    caveat: str | None = None  # what a user should expect, such as a list that robots.txt closes


class PlatformSpider(HarvestSpider):
    about: ClassVar[About]
    examples: ClassVar[Mapping[str, str]] = {}
    """One URL of each shape, with the `board` or `board:posting id` that it names."""
    slug_url: ClassVar[str | None] = None
    """The board's URL with `{}` for its slug, where a slug is enough."""
    pace: ClassVar[Pace | None] = None
    profile: ClassVar[Profile] = Profile()
    has_one_employer: ClassVar[bool] = True
    """Whether a board is one employer's, so that a name which goes missing was only not read."""
    reads_posting_from_list: ClassVar[bool] = False
    """Whether a lone posting is picked from the board's list, so that a missing one is asked for at its hosted page."""
    hosts_script_shells: ClassVar[bool] = False
    """Whether any board's page is the same empty shell, which cannot gainsay an API that knows no such board."""
    frames: ClassVar[tuple[str, ...]] = ()
    """Words in the address of the platform's frame or widget. A page without any is searched for neither."""
    widget: ClassVar[re.Pattern[str] | None] = None
    """Finds the board's slug in the code that lists its jobs on another site."""

    # Which target an address or a page stands for.

    @classmethod
    def route(cls, url: Url) -> Target | None:
        """The board or posting that this URL names, if it is one of the platform's own."""
        return None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        """As `route`, for an address that the board led to, which may be on the employer's domain."""
        return cls.route(url)

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        """The board or posting behind a page on an employer's domain. `html` is empty if it could not be fetched."""
        if proven := cls.proven_by(url, html):
            return proven
        guess = cls.suggested_by(url, html) or cls.framed_in(html)
        return Handover(guess, guessed=True) if guess else None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        """The target of a page that is surely the platform's."""
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        """A guess, for which the page itself is read after all if the platform does not bear it out."""
        return None

    @classmethod
    def framed_in(cls, html: str) -> Target | None:
        """A frame or a widget. It may stand beside a job of the page's own, so it too is only a guess."""
        if not any(words in html for words in cls.frames):
            return None
        slugs = cls.widget.findall(without_links(html)) if cls.widget else []
        return cls.first_routed([*frame_sources(html), *map(str(cls.slug_url).format, slugs)])

    @classmethod
    def first_routed(cls, links: Iterable[str]) -> Target | None:
        for link in links:
            with suppress(NotAUrl):
                if found := cls.route(Url.of(link)):
                    return found
        return None

    @classmethod
    def board_beside(cls, posting: Target) -> Target | None:
        """The board of a posting on an employer's domain, where no address routes to it."""
        return None

    def identified(self, link: str, board: str = "") -> Posting:
        """The bare posting that a list's link names."""
        found = self.locate(board, Url.of(link))
        if not (found and found.posting_id):
            raise ValueError(f"{link} is not the URL of a job")
        return Posting(posting_id=found.posting_id, board=found.board, url=found.url)

    # The usual source.

    def read_board(self, target: Target) -> Steps:
        raise NotImplementedError

    def read_posting(self, target: Target) -> Steps:
        return self.read_board(target) if self.reads_posting_from_list else self.read_detail(target, None)

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        """The whole of the posting that `target` names. It has a `row` unless it was asked for alone."""
        return self.read_hosted_posting(target, row)

    def listed(self, board: Target, row: Posting, read: Callable[[Target, Posting], Steps] | None = None) -> Listed:
        """A row to be completed by `read_detail`, or by `read`."""
        own = replace(board, url=row.url, posting_id=str(row.posting_id))
        return Listed(row, (read or self.read_detail)(own, row))

    # A posting's hosted page.

    def read_hosted_posting(
        self, target: Target, row: Posting | None, at: str | None = None, **options: Unpack[Options]
    ) -> Steps:
        """What the page lacks is taken from the row. `at` is where to ask, if not at the posting's own URL."""
        posting = yield from fetch(at or target.url, lambda page: self.posting_on(page, target, row), **options)
        if row:
            posting.doubts.pop("id", None)  # its board lists it as an open job
        yield replace(filled_from(posting, row), url=target.url)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        return page.posting()

    def check_landing(self, page: Answer, target: Target) -> None:
        """Most vendors send a closed posting to its board. A login or an outage page may have a board's address."""
        if (landed := self.locate(target.board, page.address)) and not landed.posting_id:
            page.check_up()
            raise Gone("the posting is closed: its page now leads to the list of jobs")

    # What stands in for the usual source.

    def read_hosted_page(self, target: Target) -> Steps:
        """Tried once, when `read_board` or `read_posting` got nothing."""

        def second_opinion(page: Answer) -> Posting:
            try:
                return replace(self.posting_on(page, target, None), url=target.url)
            except NoPosting as problem:  # which bears out an API that knows no such posting
                raise problem.seen from None

        if target.posting_id:
            yield (yield from fetch(target.url, second_opinion))
        else:
            yield from self.read_hosted_board(target)

    def read_hosted_board(self, target: Target) -> Steps:
        """Follow the page's links to the board's own postings."""
        yield from self.linked_postings((yield from fetch(target.url)), target)

    def linked_postings(self, page: Answer, target: Target) -> Steps:
        rows = self.rows_on(page, target)
        if not rows and self.hosts_script_shells:
            raise page_problem("shell", "it lists no jobs itself")
        return stand_in((self.listed(target, row, self.read_hosted_posting) for row in rows), target)

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        return [self.linked_row(*each) for each in self.posting_links(page, target)]

    def posting_links(self, page: Answer, target: Target) -> Iterator[tuple[Selector, Target]]:
        """Each link to a posting of the board, with that posting."""
        for link, url in page.links():
            if (found := self.route(url)) and found.posting_id and found.board == target.board:
                yield link, found

    def linked_row(self, link: Selector, found: Target) -> Posting:
        """What a link on the board's page says of its posting."""
        title = text_of(link.css(".job-title")) or text_of(link.css("h2, h3, h4")) or text_of(link)
        return Posting(posting_id=found.posting_id, url=found.url, title=title, source="selector")

    def mapped_postings(self, found: Iterable[Target | None], target: Target) -> Steps:
        """The postings among what a sitemap's addresses were routed to."""
        rows = (Posting(posting_id=each.posting_id, url=each.url) for each in found if each and each.posting_id)
        return stand_in((self.listed(target, row) for row in rows), target, "sitemap")

    # What the harvest asks of every spider.

    def check_redirect(self, url: Url) -> None:
        """Raises a Problem if being sent to `url` is answer enough."""

    def profile_for(self, target: Target) -> Profile:
        return self.profile

    @classmethod
    def target(cls, board: str, url: str, posting_id: str | None = None, **parts: str) -> Target:
        """The board goes into lower case, so that an id is the same from any spelling of a URL."""
        return Target(cls.name, board.lower(), url, posting_id, parts)

    @classmethod
    def helping(cls, crawler: Crawler) -> Self:
        """An instance that lends its methods to whichever spider is running."""
        spider = cls()
        spider.crawler, spider.settings = crawler, crawler.settings
        return spider

    @classmethod
    def handles_request(cls, request: Request) -> bool:
        return cls.route(Url.of(request.url)) is not None
