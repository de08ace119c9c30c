"""What every spider shares: its arguments, and the parts that a platform fills in."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from parsel import Selector
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobspiders.harvest.plan import Order, Plan, crawl_plan
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get
from jobspiders.harvest.routing import Router, platforms
from jobspiders.harvest.run import Run
from jobspiders.harvest.steps import Handover, Listed, Steps, Target
from jobspiders.items import Posting, Profile
from jobspiders.platforms.fallbacks import from_hosted_page
from jobspiders.platforms.pages import check_landing, posting_links, posting_on_page, text_of
from jobspiders.urls import Url


class HarvestSpider(Spider):
    """Turns its arguments into a plan, and hands that to a Run."""

    run: Run

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, plan: Plan | None = None, **arguments: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **arguments)
        spider.run = Run(crawler, plan or crawl_plan(cls.name, arguments, crawler.settings))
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
        target = Router(self.settings).page(Url.of(response.request.url))
        return await self.run.harvest(Order(target)).start(response)


@dataclass(frozen=True)
class About:
    """A platform's row in docs/platforms.md."""

    title: str
    supplies: str
    evidence: Literal["vendor docs and recorded responses", "recorded responses", "vendor docs", "second-hand reports"]
    live_board: str | None = None  # a public board for `make live`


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

    @classmethod
    def route(cls, url: Url) -> Target | None:
        """The board or posting that this URL names, if it is one of the platform's own."""
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        """The board or posting behind a page on an employer's domain. `html` is empty if it could not be fetched."""
        return None

    def read_board(self, target: Target) -> Steps:
        raise NotImplementedError

    def read_posting(self, target: Target) -> Steps:
        raise NotImplementedError

    def read_hosted_page(self, target: Target) -> Steps:
        """Tried once, when `read_board` or `read_posting` got nothing."""
        yield get(target.url, self.parse_hosted_posting if target.posting_id else self.parse_hosted_board, again=True)

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        """Read a posting's page as the generic spider would. Also a ready callback for the detail of a `Listed` row."""
        check_landing(self.route(Url.of(response.url)))
        posting = posting_on_page(response, row)
        yield replace(posting, url=row.url if row else target.url)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        """Follow the page's links to the board's own postings."""
        rows = (self.linked_row(*each) for each in posting_links(response, self.route, target.board))
        return from_hosted_page((Listed(row, get(row.url, self.parse_hosted_posting)) for row in rows), target)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        """What a link on the board's page says of its posting."""
        title = text_of(link.css("h2, h3, h4")) or text_of(link)
        return Posting(posting_id=found.posting_id, url=found.url, title=title, source="selector")

    def profile_for(self, target: Target) -> Profile:
        return self.profile

    @classmethod
    def target(cls, board: str, url: str, posting_id: str | None = None, **parts: str) -> Target:
        """The board goes into lower case, so that an id is the same from any spelling of a URL."""
        return Target(cls.name, board.lower(), url, posting_id, parts)

    @classmethod
    def helping(cls, crawler: Crawler) -> Self:
        """An instance that lends its callbacks to whichever spider is running."""
        spider = cls()
        spider.crawler, spider.settings = crawler, crawler.settings
        return spider

    @classmethod
    def handles_request(cls, request: Request) -> bool:
        return cls.route(Url.of(request.url)) is not None
