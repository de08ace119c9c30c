"""robots.txt, with a refusal that a verdict can report."""

import logging

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares import robotstxt
from scrapy.exceptions import IgnoreRequest
from scrapy.robotstxt import RobotParser

from jobspiders.problems import Disallowed


class RobotsMiddleware(robotstxt.RobotsTxtMiddleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        # It logs a traceback for an unreachable host, which the request that waited on it reports in one line.
        robotstxt.logger.setLevel(logging.CRITICAL)

    def process_request_2(self, rp: RobotParser | None, request: Request) -> None:
        try:
            super().process_request_2(rp, request)
        except IgnoreRequest:
            raise Disallowed(
                f"robots.txt disallows {request.url}; whether to set ROBOTSTXT_OBEY=False is your decision"
            ) from None
