"""Redirects that keep the Referer a spider set: some APIs redirect for ever without it."""

from scrapy import Request
from scrapy.downloadermiddlewares import redirect
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached


class _KeepsReferer(redirect.BaseRedirectMiddleware):
    def handle_referer(self, request: Request, response: Response) -> None:
        """Leave the header as it is."""

    def _engine_started(self) -> None:
        """Stock looks for the Referer middleware here, and warns that it is off."""

    def _redirect(self, redirected: Request, request: Request, reason: object) -> Request:
        # Stock would count the next hop against the first hop's host.
        if redirected.meta.get("download_slot") == urlparse_cached(request).hostname:
            del redirected.meta["download_slot"]
        return super()._redirect(redirected, request, reason)


class RedirectMiddleware(_KeepsReferer, redirect.RedirectMiddleware):
    pass


class MetaRefreshMiddleware(_KeepsReferer, redirect.MetaRefreshMiddleware):
    pass
