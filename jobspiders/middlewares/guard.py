"""Keeps a stranger's URL away from private addresses, on the first request and on every redirect."""

import socket
from collections.abc import Sequence
from typing import Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.resolver import CachingThreadedResolver
from scrapy.utils.datatypes import LocalCache
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError
from twisted.internet.threads import deferToThread

from jobspiders.middlewares.addresses import is_private_host
from jobspiders.problems import Refused

_MOST_NAMES = 10_000
# For the resolver, which the crawlers of one process share whatever their settings.
_may_be_private: LocalCache[str, bool] = LocalCache(_MOST_NAMES)


class AddressGuardMiddleware:
    def __init__(self, allow_private: bool = False) -> None:
        self._allow_private = allow_private
        self._public_names: LocalCache[str, bool] = LocalCache(_MOST_NAMES)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getbool("JOBSPIDERS_ALLOW_PRIVATE"))

    async def process_request(self, request: Request) -> None:
        host = urlparse_cached(request).hostname or ""
        is_direct = not request.meta.get("proxy")
        if not self._allow_private and (is_private_host(host) or (is_direct and await self._resolves_to_private(host))):
            raise Refused(f"{host} is a private or local address; set JOBSPIDERS_ALLOW_PRIVATE=1 if you trust it")
        if is_direct:
            _may_be_private[host] = self._allow_private

    async def _resolves_to_private(self, host: str) -> bool:
        if host in self._public_names:
            return False
        try:
            answers = await maybe_deferred_to_future(
                deferToThread(socket.getaddrinfo, host, None, 0, socket.SOCK_STREAM)
            )
        except (OSError, UnicodeError):
            return False  # the download reports it
        if any(is_private_host(str(answer[4][0])) for answer in answers):
            return True
        self._public_names[host] = True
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
            is_allowed = _may_be_private.get(name, self.allow_private)
            if not is_allowed and is_private_host(address) and name not in _proxy_hosts():
                raise DNSLookupError(f"{name} is a private address")
            return address

        return super().getHostByName(name, timeout).addCallback(check)


def _proxy_hosts() -> set[str | None]:
    urls = [url for scheme, url in getproxies().items() if scheme in ("http", "https")]
    return {urlsplit(url if "://" in url else f"//{url}").hostname for url in urls}
