"""`scrapy crawl boards`: any mix of boards and postings, on any platforms."""

from jobspiders.harvest.plan import BOARDS
from jobspiders.platforms.base import HarvestSpider


class BoardsSpider(HarvestSpider):
    name = BOARDS
