"""robots.txt, with a refusal that a verdict can report."""

import logging
from time import monotonic

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares import robotstxt
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from twisted.internet.defer import Deferred

from jobspiders.problems import Disallowed

# Both from RFC 9309.
MAX_BYTES = 500 * 1024
MAX_AGE = 86_400


class RobotsMiddleware(robotstxt.RobotsTxtMiddleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        # It logs a traceback for an unreachable host, which the request that waited on it reports in one line.
        robotstxt.logger.setLevel(logging.CRITICAL)
        self._since = monotonic()

    async def robot_parser(self, request: Request) -> RobotParser | None:
        if monotonic() - self._since > MAX_AGE:  # in a long-lived crawler
            self._parsers = {host: each for host, each in self._parsers.items() if isinstance(each, Deferred)}
            self._since = monotonic()
        return await super().robot_parser(request)

    async def _parse_robots(self, response: Response, netloc: str, request: Request) -> None:
        if len(response.body) > MAX_BYTES:
            response = response.replace(body=response.body[:MAX_BYTES].rpartition(b"\n")[0])
        await super()._parse_robots(response, netloc, request)

    def process_request_2(self, rp: RobotParser | None, request: Request) -> None:
        try:
            super().process_request_2(rp, request)
        except IgnoreRequest:
            raise Disallowed(
                f"robots.txt disallows {request.url}; whether to set ROBOTSTXT_OBEY=False is your decision"
            ) from None
