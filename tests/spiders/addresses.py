"""A posting that leaves its board's list is asked for at its stored URL, so every spider must be able to."""

from contextlib import contextmanager
from unittest import mock

from scrapy import Request
from scrapy.settings import Settings

from jobspiders.harvest.callbacks import collect
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.routing import Router
from jobspiders.items import Posting

ROUTER = Router(Settings({"SPIDER_MODULES": ["jobspiders.spiders"]}))


@contextmanager
def boards_harvested():
    """The target of each harvest as it ended, which for an employer's domain no URL can give."""
    boards, verdict = [], Ledger.verdict

    def noted(ledger, target, *more):
        boards.append(target)
        return verdict(ledger, target, *more)

    with mock.patch.object(Ledger, "verdict", noted):
        yield boards


def check_own_address(record, board):
    platform, name = record["platform"], record["board"]
    posting_id = record["id"].removeprefix(f"{platform}:{name}:")
    address = ROUTER.own_address(
        Posting(posting_id=posting_id, url=record["url"], platform=platform, board=name), board
    )
    assert (address.platform, address.posting_id) == (platform, posting_id)
    spider = ROUTER.platforms[platform]()
    spider.settings = Settings()
    ask = spider.read_hosted_page if spider.reads_posting_from_list else spider.read_posting
    assert any(isinstance(step, Request) for step in collect(lambda: ask(address), max_pages=10))
