"""Turns what went wrong with a request into a Problem that a user can act on."""

from urllib.parse import urlsplit

from scrapy import Request, exceptions
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.httperror import HttpError

from jobspiders.page.ending import is_cut_short
from jobspiders.problems import (
    Blocked,
    Gone,
    IsAList,
    NeedsBrowser,
    NotAJob,
    NotFound,
    Problem,
    Refused,
    Stopped,
    Unreadable,
)

_NETWORK_FAULTS: dict[type[BaseException], str] = {
    exceptions.CannotResolveHostError: "could not be resolved; check the URL and the network",
    exceptions.DownloadConnectionRefusedError: "refused the connection; check the URL and the network",
    exceptions.DownloadTimeoutError: "did not answer within DOWNLOAD_TIMEOUT; try again later",
    exceptions.ResponseDataLossError: "cut its answer short; try again later",
}
_BY_HAND = "open it in your browser, and paste its text or save it for `parse --file`"
_PAGE_PROBLEMS: dict[str, tuple[type[Problem], str]] = {
    "closed": (Gone, "the posting is closed"),
    "list": (IsAList, "that is a list of jobs; read it with `crawl generic -a board=URL`"),
    "not_a_job": (NotAJob, "no job advert was found there; check the URL"),
    "shell": (NeedsBrowser, "the page is empty without its scripts; set JOBSPIDERS_BROWSER to render it"),
    "outage": (Unreadable, "it could not be read; try again later"),
    "login": (Blocked, f"the page wants a login; {_BY_HAND}"),
    "challenge": (Blocked, f"the page shows a bot challenge, which jobspiders does not evade; {_BY_HAND}"),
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
        return Stopped(f"{host} redirected more than REDIRECT_MAX_TIMES times; open the URL in a browser to check it")
    if "certificate" in repr(error).lower():
        return Stopped(f"the certificate of {host} could not be verified; set SSL_CERT_FILE if you trust its issuer")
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
        return Blocked(f"{answer}: it refuses this client or wants a login; {_BY_HAND}")
    return Problem(f"{answer}; try again later")


def unexpected_answer(response: Response, error: Exception) -> Problem:
    host = urlsplit(response.url).hostname
    return _challenge(response) or Unreadable(
        f"{host} gave an unexpected answer ({type(error).__name__}: {error!s:.80}); it may be down, or have changed"
    )


def check_whole(response: Response | None) -> None:
    """For a posting's page. A list that breaks off still has rows, but half an advert would pass for all of it."""
    if (
        isinstance(response, TextResponse)
        and response.text.lstrip().startswith("<")
        and is_cut_short(response.text, plainly=True)
    ):
        raise Unreadable(f"{response.url} breaks off; try again later")


def page_problem(kind: str, reason: str) -> Problem:
    problem, words = _PAGE_PROBLEMS[kind]
    return problem(f"{words} ({reason})")


def _challenge(response: Response) -> Blocked | None:
    from jobspiders.page.refusals import is_challenge

    if isinstance(response, TextResponse) and is_challenge(response.text):
        host = urlsplit(response.url).hostname
        return Blocked(f"{host} shows a bot challenge, which jobspiders does not evade; {_BY_HAND}")
    return None
