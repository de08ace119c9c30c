"""Any page on no known platform."""

from dataclasses import replace

from scrapy.http import TextResponse

from jobspiders.harvest.requests import get
from jobspiders.harvest.routing import GENERIC, Router
from jobspiders.harvest.steps import Handover, Steps, Target
from jobspiders.problems import Problem, Refused
from jobspiders.spiders.base import PlatformSpider
from jobspiders.spiders.pages import posting_on_page
from jobspiders.urls import Url


class GenericSpider(PlatformSpider):
    name = GENERIC

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_page, on_problem=self.page_failed)

    read_board = read_posting

    def read_hosted_page(self, target: Target) -> Steps:
        return ()

    def parse_page(self, response: TextResponse, target: Target) -> Steps:
        def read_as_page() -> Steps:
            yield replace(posting_on_page(response), url=target.url)

        handover = self._platform_behind(Url.of(response.url), response.text)
        yield from [replace(handover, response=response, otherwise=read_as_page)] if handover else read_as_page()

    def page_failed(self, problem: Problem, target: Target) -> Steps:
        def give_up() -> Steps:
            raise problem

        handover = None if isinstance(problem, Refused) else self._platform_behind(Url.of(target.url), "")
        yield from [replace(handover, otherwise=give_up)] if handover else give_up()

    def _platform_behind(self, url: Url, html: str) -> Handover | None:
        router = Router(self.settings)
        found = router.known(url) or next(
            filter(None, (p.embedded(url, html) for p in router.platforms.values())), None
        )
        return Handover(found) if isinstance(found, Target) else found
