"""Keeps a stranger's URL away from private addresses, on the first request and on every redirect."""

import asyncio
import socket
from collections.abc import Sequence
from typing import Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.resolver import CachingThreadedResolver
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError

from jobspiders.middlewares.addresses import is_private_host
from jobspiders.problems import Refused


class AddressGuardMiddleware:
    def __init__(self) -> None:
        self._public_names: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.settings.getbool("JOBSPIDERS_ALLOW_PRIVATE"):
            raise NotConfigured
        return cls()

    async def process_request(self, request: Request) -> None:
        host = urlparse_cached(request).hostname or ""
        if is_private_host(host) or (not request.meta.get("proxy") and await self._resolves_to_private(host)):
            raise Refused(f"{host} is a private or local address; set JOBSPIDERS_ALLOW_PRIVATE=1 if you trust it")

    async def _resolves_to_private(self, host: str) -> bool:
        if host in self._public_names:
            return False
        try:
            answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return False  # the download reports it
        if any(is_private_host(str(answer[4][0])) for answer in answers):
            return True
        self._public_names.add(host)
        return False


class PublicResolver(CachingThreadedResolver):
    """Checks the very address that is dialled, so a name cannot pass the middleware and then change its answer."""

    allow_private = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: ReactorBase) -> Self:
        resolver = super().from_crawler(crawler, reactor)
        resolver.allow_private = crawler.settings.getbool("JOBSPIDERS_ALLOW_PRIVATE")
        return resolver

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:
        def check(address: str) -> str:
            if not self.allow_private and is_private_host(address) and name not in _proxy_hosts():
                raise DNSLookupError(f"{name} is a private address")
            return address

        return super().getHostByName(name, timeout).addCallback(check)


def _proxy_hosts() -> set[str | None]:
    urls = [url for scheme, url in getproxies().items() if scheme in ("http", "https")]
    return {urlsplit(url if "://" in url else f"//{url}").hostname for url in urls}
