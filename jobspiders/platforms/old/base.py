from dataclasses import replace

from scrapy.http import TextResponse

from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Listed, Steps, Target
from jobspiders.items import Posting
from jobspiders.platforms import base
from jobspiders.platforms.base import About as About
from jobspiders.platforms.hosted import check_landing, posting_links, posting_on_page
from jobspiders.platforms.old.fallbacks import from_hosted_page
from jobspiders.urls import Url


class PlatformSpider(base.PlatformSpider):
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
