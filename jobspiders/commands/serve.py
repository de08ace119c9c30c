"""`scrapy serve`: the paste page and the HTTP API."""

import argparse

from scrapy.commands import ScrapyCommand
from scrapy.exceptions import UsageError
from scrapy.utils.log import configure_logging

from jobspiders.checks import check_settings
from jobspiders.commands._running import FAILED, USAGE, leave, say
from jobspiders.fields.places import GazetteerError
from jobspiders.logs import keep_logs_printable


class Command(ScrapyCommand):
    requires_crawler_process = False

    def short_desc(self) -> str:
        return "Serve the paste page and the HTTP API"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs JOBSPIDERS_TOKEN")
        parser.add_argument("--port", type=int, default=8410, help="0 takes a free one (default: %(default)s)")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        from jobspiders.service.access import is_loopback
        from jobspiders.service.server import listen, serve

        assert self.settings is not None
        token = str(self.settings["JOBSPIDERS_TOKEN"] or "").strip() or None
        try:
            if args:
                raise UsageError(f"serve takes --host and --port, not {args[0]}")
            if not (token or is_loopback(opts.host)):
                raise UsageError(f"--host {opts.host} lets other machines in, so set JOBSPIDERS_TOKEN first")
            check_settings(self.settings)
        except UsageError as error:
            leave(USAGE, error)
        try:
            listener = listen(opts.host, opts.port)
        except (OSError, OverflowError) as error:
            leave(FAILED, f"cannot listen on {opts.host} port {opts.port} ({error}); choose another --host or --port")
        self.settings.set("LOG_LEVEL", "WARNING", priority="spider")
        configure_logging(self.settings)
        keep_logs_printable()
        host = f"[{opts.host}]" if ":" in opts.host else opts.host
        try:
            serve(listener, self.settings, token, lambda: say(f"Serving on http://{host}:{listener.getsockname()[1]}/"))
        except GazetteerError as error:
            leave(FAILED, error)
