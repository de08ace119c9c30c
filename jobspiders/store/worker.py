"""The store as a crawl uses it: on a thread of its own, so that a slow disk or a lock stalls no download."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from scrapy import signals
from scrapy.crawler import Crawler

from jobspiders.store import history
from jobspiders.store.database import Database, store_url

P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, url: str) -> None:
        self._database = Database(url)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    def run(self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Queue one of this package's queries. They run in the order given, and raise StoreError."""
        return asyncio.wrap_future(self._thread.submit(query, self._database, *args, **kwargs))

    async def answer(self, key: str) -> dict[str, Any] | None:
        return await self.run(history.answer, key)

    async def save_answer(self, key: str, answer: dict[str, Any]) -> None:
        await self.run(history.save_answer, key, answer)

    async def close(self) -> None:
        await self.run(Database.close)
        self._thread.shutdown()


_stores: WeakKeyDictionary[Crawler, Store | None] = WeakKeyDictionary()


def store_of(crawler: Crawler) -> Store | None:
    """The crawl's one store, or None when it is off. It connects on first use."""
    if crawler not in _stores:
        url = store_url(crawler.settings)
        _stores[crawler] = store = Store(url) if url else None
        if store:
            crawler.signals.connect(store.close, signals.engine_stopped)
    return _stores[crawler]
