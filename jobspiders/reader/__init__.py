"""One warm crawler, behind the calls from Python and the service. It reads as the commands do, any number of times."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares import cookies
from scrapy.exceptions import DontCloseSpider
from scrapy.settings import Settings

from jobspiders.harvest.plan import Plan, paste_plan, urls_plan
from jobspiders.harvest.routing import Router
from jobspiders.harvest.run import Run
from jobspiders.items import Job
from jobspiders.problems import Problem
from jobspiders.reader.reactor import guard_dialling, reactor_loop
from jobspiders.sites.inhand import content_plan
from jobspiders.spiders.boards import BoardsSpider
from jobspiders.verdicts import Verdict

_LONG_LIVED = {
    "EXTENSIONS": {
        "scrapy.extensions.logcount.LogCount": None,  # its root handler would disable the caller's basicConfig
        "scrapy.extensions.logstats.LogStats": None,
    },
    "ITEM_PROCESSOR": "jobspiders.reader.stages.StagesOffTheLoop",
    "SCRAPER_SLOT_MAX_ACTIVE_SIZE": 256 * 1024 * 1024,  # past it, one caller's large page stops all downloads
}


@dataclass
class Results:
    jobs: list[Job] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # of the boards and postings that had one


class Reader:
    """Its methods may be called from any thread. Cancelling a future that one gave stops that work."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings.copy()
        for name, value in _LONG_LIVED.items():
            if isinstance(value, dict):
                self.settings[name].update(value, "project")
            else:
                self.settings.set(name, value, "project")
        self.router = Router(settings)
        # Or the first cookie downloads the public suffix list, if the caller loaded Scrapy before our settings.
        cookies._split_domain.suffix_list_urls = ()
        import_module("jobspiders.sites.page")  # now, and not on two threads at once
        self._loop = reactor_loop()
        self._open: _OpenCrawl | None = None
        self._reads: set[asyncio.Task[Any]] = set()

    @property
    def is_idle(self) -> bool:
        return not self._reads

    @property
    def is_usable(self) -> bool:
        """Not in a forked child, nor once the caller has stopped a reactor of its own."""
        return self._loop is reactor_loop()

    def paste(
        self, url: str | None, content: str | bytes | None = None, media_type: str | None = None
    ) -> Future[Results]:
        """Read one posting. Raises UsageError for a URL that is none."""
        if content is not None:
            return self.submit(content_plan(content, url, self.router, media_type))
        return self.submit(paste_plan(url or "", self.settings, router=self.router))

    def harvest(self, urls: Iterable[str], limit: int | None = None) -> Future[Results]:
        """Read boards, and track no changes. Raises UsageError for a URL that is none."""
        return self.submit(urls_plan(urls, self.router, limit))

    def submit(self, plan: Plan) -> Future[Results]:
        return asyncio.run_coroutine_threadsafe(self._read(plan), self._loop)

    def close(self) -> Future[None]:
        """Finish what is under way, and end the crawler with its browser. A later read starts another."""
        return asyncio.run_coroutine_threadsafe(self._close(), self._loop)

    async def _read(self, plan: Plan) -> Results:
        task = asyncio.current_task()
        assert task
        self._reads.add(task)
        try:
            if not self._open or self._open.has_ended:
                self._open = _OpenCrawl(self.settings)
            return await self._open.read(plan)
        finally:
            self._reads.discard(task)

    async def _close(self) -> None:
        while self._reads:
            await asyncio.wait(self._reads)
        crawl, self._open = self._open, None
        if crawl:
            await crawl.close()


class _Crawler(Crawler):
    def _update_root_log_handler(self) -> None:
        """Logging is the caller's to set up."""


class _OpenCrawl:
    """A crawl that starts with nothing to do, and stays open. It lives on the reactor's thread."""

    def __init__(self, settings: Settings) -> None:
        guard_dialling(settings)
        self.crawler = _Crawler(BoardsSpider, settings)
        self._is_ready: asyncio.Future[None] = asyncio.Future()
        self.crawler.signals.connect(self._stay_open, signals.spider_idle)
        self._crawling = asyncio.create_task(self.crawler.crawl_async(plan=Plan([], is_tracked=False)))

    @property
    def has_ended(self) -> bool:
        return self._crawling.done() or (self._is_ready.done() and not self.crawler.crawling)

    async def read(self, plan: Plan) -> Results:
        await self._opened()
        results, finished = Results(), asyncio.Event()

        def on_job(job: Job) -> None:
            # A copy leaves the working state behind, which outweighs the record.
            results.jobs.append(replace(job) if isinstance(job, Job) else job)

        def on_verdict(verdict: Verdict, problem: Problem | None) -> None:
            results.verdicts.append(verdict)
            results.problems += [problem] if problem else []
            if len(results.verdicts) == len(plan.orders):
                finished.set()

        assert isinstance(self.crawler.spider, BoardsSpider)
        run = Run(self.crawler.spider.context, plan, on_job, on_verdict)
        try:
            async for request in run.start():
                assert isinstance(request, Request)
                self.crawler.engine.crawl(request)
            if plan.orders:
                await finished.wait()
        finally:
            run.stop()
        return results

    async def close(self) -> None:
        await asyncio.wait([self._is_ready, self._crawling], return_when=asyncio.FIRST_COMPLETED)
        await self.crawler.stop_async()
        await asyncio.wait([self._crawling])

    async def _opened(self) -> None:
        if not self._is_ready.done():
            await asyncio.wait([self._is_ready, self._crawling], return_when=asyncio.FIRST_COMPLETED)
        if self._crawling.done():
            raise self._crawling.exception() or RuntimeError("an extension closed the crawler as it started")

    def _stay_open(self) -> None:
        if not self._is_ready.done():
            self._is_ready.set_result(None)
        raise DontCloseSpider
