"""What every spider shares: its arguments, and the parts that a platform fills in."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from parsel import Selector
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobspiders.harvest.context import Context
from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.plan import Order, Plan, crawl_plan
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.routing import platforms
from jobspiders.harvest.run import Run, count_postings_back
from jobspiders.harvest.steps import Handover, Listed, Steps, Target
from jobspiders.items import Posting, Profile
from jobspiders.platforms.fetch import fetch
from jobspiders.platforms.hosted import check_landing, framed, posting_links, posting_on_page, text_of
from jobspiders.platforms.lists import from_hosted_page
from jobspiders.urls import Url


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
    """Whether `read_posting` searches the board's list, so that a missing one is asked for at its hosted page."""
    hosts_script_shells: ClassVar[bool] = False
    """Whether any board's page is the same empty shell, which cannot gainsay an API that knows no such board."""
    frames: ClassVar[tuple[str, ...]] = ()
    """Words in the address of a frame in which employers' pages show the platform."""

    @classmethod
    def route(cls, url: Url) -> Target | None:
        """The board or posting that this URL names, if it is one of the platform's own."""
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        """The board or posting behind a page on an employer's domain. `html` is empty if it could not be fetched."""
        return framed(html, cls.route) if any(words in html for words in cls.frames) else None

    @classmethod
    def board_beside(cls, posting: Target) -> Target | None:
        """The board of a posting on an employer's domain, where no address routes to it."""
        return None

    def read_board(self, target: Target) -> Steps:
        raise NotImplementedError

    def read_posting(self, target: Target) -> Steps:
        return self.read_hosted_posting(target)

    def read_hosted_page(self, target: Target) -> Steps:
        """Tried once, when `read_board` or `read_posting` got nothing."""
        return self.read_hosted_posting(target) if target.posting_id else self.read_hosted_board(target)

    def read_hosted_posting(self, target: Target, row: Posting | None = None) -> Steps:
        """Also a ready detail for a `Listed` row."""
        url = row.url if row else target.url
        posting = yield from fetch(url, lambda page: self.posting_on(page, target, row))
        yield replace(posting, url=url)

    def posting_on(self, page: TextResponse, target: Target, row: Posting | None) -> Posting:
        """Read a posting's page as the generic spider would. `target` is the board if there is a `row`."""
        check_landing(self.route(Url.of(page.url)))
        return posting_on_page(page, row)

    def read_hosted_board(self, target: Target) -> Steps:
        """Follow the page's links to the board's own postings."""
        yield from self.linked_postings((yield from fetch(target.url)), target)

    def linked_postings(self, page: TextResponse, target: Target) -> Steps:
        rows = self.rows_on(page, target)
        if not rows and self.hosts_script_shells:
            raise page_problem("shell", "it lists no jobs itself")
        return from_hosted_page((Listed(row, self.read_hosted_posting(target, row)) for row in rows), target)

    def rows_on(self, page: TextResponse, target: Target) -> list[Posting]:
        return [self.linked_row(*each) for each in posting_links(page, self.route, target.board)]

    def linked_row(self, link: Selector, found: Target) -> Posting:
        """What a link on the board's page says of its posting."""
        title = text_of(link.css("h2, h3, h4")) or text_of(link)
        return Posting(posting_id=found.posting_id, url=found.url, title=title, source="selector")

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
