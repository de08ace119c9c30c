"""`scrapy parse URL`: one posting through every pipeline, as one JSON object on stdout."""

import argparse
import inspect
import sys
from dataclasses import replace
from pathlib import Path

from scrapy.commands import parse
from scrapy.exceptions import UsageError

from jobspiders.checks import check_settings
from jobspiders.commands._running import BLOCKED, FAILED, NO_POSTING, USAGE, leave, run_plan
from jobspiders.documents import MAX_BYTES
from jobspiders.harvest.plan import Plan, paste_plan
from jobspiders.harvest.routing import Router
from jobspiders.urls import tidy_url

EXIT_CODES = {"gone": NO_POSTING, "blocked": BLOCKED}


class Command(parse.Command):
    def short_desc(self) -> str:
        return "Read one job posting and print its record"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.set_defaults(depth=None)
        parser.add_argument(
            "--file", metavar="PATH", help="read the advert in this HTML, text, Markdown, PDF or DOCX file; - is stdin"
        )

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        opts.stock = opts.depth is not None or any((opts.callback, opts.rules, opts.meta, opts.cbkwargs))
        if not (opts.stock or opts.output or opts.overwrite_output or opts.noitems):
            opts.output = ["-:jsonlines"]
        self.settings.set("LOG_LEVEL", "WARNING", priority="spider")
        try:
            super().process_options(args, opts)
        except UsageError as error:
            leave(USAGE, error)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        args = [arg for arg in args if arg != "--"]  # behind it, a stranger's URL cannot pass for a flag
        try:
            if len(args) > 1 or (not args and opts.file is None):
                unknown = [arg for arg in args if arg.startswith("-")]
                advice = "give one URL, in quotes, or a file: parse 'URL', or parse --file PATH"
                raise UsageError(f"there is no flag {unknown[0]}" if unknown else advice)
            for name in opts.spargs:
                raise UsageError(f"parse takes no argument {name!r}; those are for `crawl`")
            check_settings(self.settings)
            url = args[0] if args else None
            plan = paste_plan(args[0], self.settings, opts.spider) if opts.file is None else self._file_plan(url, opts)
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
            leave(EXIT_CODES.get(verdict.outcome, FAILED), f"{opts.file or verdict.url}: {verdict.cause}")

    def _file_plan(self, url: str | None, opts: argparse.Namespace) -> Plan:
        from jobspiders.sites.inhand import content_plan

        assert self.settings is not None
        if opts.stock:
            raise UsageError("-c, -d, -m, -r and --cbkwargs debug a request, and --file makes none")
        try:
            with sys.stdin.buffer if opts.file == "-" else Path(opts.file).expanduser().open("rb") as file:
                content = file.read(MAX_BYTES + 1)  # enough to be refused
        except OSError as error:
            raise UsageError(f"{opts.file} cannot be read: {error.strerror}") from None
        return content_plan(content, url, Router(self.settings))

    def _run_stock(self, url: str, plan: Plan, opts: argparse.Namespace) -> None:
        """Scrapy's own debugging of one callback, chosen by -c, -d, -m, -r or --cbkwargs."""
        assert self.crawler_process
        target = plan.orders[0].target
        opts.spider = opts.spider or target.platform
        opts.depth = 1 if opts.depth is None else opts.depth
        opts.spargs = {"plan": replace(plan, orders=[])}
        callback = getattr(self.crawler_process.spider_loader.load(opts.spider), opts.callback or "", None)
        if callable(callback) and "target" in inspect.signature(callback).parameters:
            opts.cbkwargs = {"target": target, **(opts.cbkwargs or {})}
        super().run([url], opts)
