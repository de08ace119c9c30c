"""`scrapy parse URL`: one posting through every pipeline, as one JSON object on stdout."""

import argparse
import inspect
import os

from scrapy.commands import parse
from scrapy.exceptions import UsageError

from jobspiders.commands._running import BLOCKED, FAILED, NO_POSTING, USAGE, check_settings, leave, run_plan
from jobspiders.harvest.plan import Plan, paste_plan
from jobspiders.urls import tidy_url

# Someone is waiting for the answer.
_IMPATIENT = {"LOG_LEVEL": "WARNING", "DOWNLOAD_TIMEOUT": 30, "RETRY_TIMES": 2}
_LONGEST_PAUSE = 10
_EXIT_CODES = {"gone": NO_POSTING, "blocked": BLOCKED}


class Command(parse.Command):
    def short_desc(self) -> str:
        return "Read one job posting and print its record"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.set_defaults(depth=None)

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        opts.stock = opts.depth is not None or any((opts.callback, opts.rules, opts.meta, opts.cbkwargs))
        if not (opts.stock or opts.output or opts.overwrite_output or opts.noitems):
            opts.output = ["-:jsonlines"]
        self.settings.setdict(_IMPATIENT, priority="spider")
        self.settings.set("JOBSPIDERS_MAX_PAUSE", os.environ.get("JOBSPIDERS_MAX_PAUSE") or _LONGEST_PAUSE, "spider")
        try:
            super().process_options(args, opts)
        except UsageError as error:
            leave(USAGE, error)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        args = [arg for arg in args if arg != "--"]  # behind it, a stranger's URL cannot pass for a flag
        try:
            if len(args) != 1:
                unknown = [arg for arg in args if arg.startswith("-")]
                raise UsageError(
                    f"there is no flag {unknown[0]}" if unknown else "give one URL, in quotes: parse 'URL'"
                )
            for name in opts.spargs:
                raise UsageError(f"parse takes no argument {name!r}; those are for `crawl`")
            check_settings(self.settings)
            plan = paste_plan(args[0], self.settings, opts.spider)
        except UsageError as error:
            leave(USAGE, error)
        if opts.stock:
            self._run_stock(tidy_url(args[0]), plan, opts)
            return
        results = run_plan(self, plan.orders[0].target.platform, plan)
        for cause in results.failures:
            leave(FAILED, cause)
        verdict = results.verdicts[0]
        if not verdict.found:
            leave(_EXIT_CODES.get(verdict.outcome, FAILED), f"{verdict.url}: {verdict.cause}")

    def _run_stock(self, url: str, plan: Plan, opts: argparse.Namespace) -> None:
        """Scrapy's own debugging of one callback, chosen by -c, -d, -m, -r or --cbkwargs."""
        assert self.crawler_process
        target = plan.orders[0].target
        opts.spider = opts.spider or target.platform
        opts.depth = 1 if opts.depth is None else opts.depth
        opts.spargs = {"plan": Plan([], pasted=True)}
        callback = getattr(self.crawler_process.spider_loader.load(opts.spider), opts.callback or "", None)
        if callable(callback) and "target" in inspect.signature(callback).parameters:
            opts.cbkwargs = {"target": target, **(opts.cbkwargs or {})}
        super().run([url], opts)
