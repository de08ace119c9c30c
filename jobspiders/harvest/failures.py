"""Turns what went wrong with a request into a Problem that a user can act on."""

from urllib.parse import urlsplit

from scrapy import Request, exceptions
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.httperror import HttpError

from jobspiders.problems import Blocked, NotFound, Problem, Refused, Unreadable

_NETWORK_FAULTS: dict[type[BaseException], str] = {
    exceptions.CannotResolveHostError: "could not be resolved; check the URL and the network",
    exceptions.DownloadConnectionRefusedError: "refused the connection; check the URL and the network",
    exceptions.DownloadTimeoutError: "did not answer within DOWNLOAD_TIMEOUT; try again later",
    exceptions.ResponseDataLossError: "cut its answer short; try again later",
}


def failed_download(error: BaseException, request: Request) -> Problem:
    host = urlsplit(request.url).hostname
    if isinstance(error, Problem):
        return error
    if isinstance(error, HttpError):
        return bad_status(error.response)
    if isinstance(error, exceptions.DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
        return Refused(f"the answer from {host} is over the size limit; raise DOWNLOAD_MAXSIZE if you trust it")
    if "max redirections" in str(error):
        return Refused(f"{host} redirected more than REDIRECT_MAX_TIMES times; open the URL in a browser to check it")
    if "certificate" in repr(error).lower():
        return Refused(f"the certificate of {host} could not be verified; set SSL_CERT_FILE if you trust its issuer")
    fault = _NETWORK_FAULTS.get(type(error), f"could not be read ({type(error).__name__}); check the network")
    return Problem(f"{host} {fault}")


def bad_status(response: Response) -> Problem:
    answer = f"{urlsplit(response.url).hostname} answered HTTP {response.status}"
    if response.status in (404, 410):
        return NotFound(f"not found: {answer}; check the URL")
    if challenge := _challenge(response):
        return challenge
    if response.status == 429:
        return Blocked(f"{answer} (too many requests); try again later, with a DOWNLOAD_DELAY")
    if response.status in (401, 403, 407, 451):
        return Blocked(f"{answer}: it refuses this client or wants a login")
    return Problem(f"{answer}; try again later")


def unexpected_answer(response: Response, error: Exception) -> Problem:
    host = urlsplit(response.url).hostname
    return _challenge(response) or Unreadable(
        f"{host} gave an unexpected answer ({type(error).__name__}: {error!s:.80}); it may be down, or have changed"
    )


def _challenge(response: Response) -> Blocked | None:
    from jobspiders.webpage import is_challenge

    if isinstance(response, TextResponse) and is_challenge(response.text):
        return Blocked(f"{urlsplit(response.url).hostname} shows a bot challenge, which jobspiders does not evade")
    return None
