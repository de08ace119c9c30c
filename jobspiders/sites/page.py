"""One page that is taken for a posting until it shows otherwise."""

from dataclasses import dataclass, replace

from scrapy import Request
from scrapy.http import Response

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.requests import get
from jobspiders.harvest.routing import GENERIC, MAY_BE_A_SITE, Router, generic_board, generic_page
from jobspiders.harvest.steps import Handover, Moved, Step, Steps, Target
from jobspiders.items import Posting
from jobspiders.middlewares.browser.middleware import RENDER
from jobspiders.page.sitemaps import looks_like_sitemap
from jobspiders.pasted import pasted_url, without_recipient
from jobspiders.problems import Gone, IsAList, NeedsBrowser, NotAJob, Problem, Stopped
from jobspiders.sites.discovery.landing import signposted
from jobspiders.sites.discovery.links import is_front, names_one_job, page_key, steps_of, without_list_state
from jobspiders.sites.inhand import is_a_file, posting_in_file
from jobspiders.sites.profiles.site import SiteProfile
from jobspiders.sites.reading import Fetched
from jobspiders.urls import Url, same_site


@dataclass(frozen=True)
class PageVisit:
    router: Router
    profile: SiteProfile | None

    def begin(self, target: Target) -> Steps:
        yield self._request(target.url, render=bool(self.profile and self.profile.render))

    def _request(self, url: str, *, render: bool = False, framed: bool = False) -> Request:
        kwargs = {"framed": framed}
        return get(url, self._parse, on_problem=self._failed, again=True, kwargs=kwargs, meta={RENDER: render})

    def _parse(self, response: Response, target: Target, framed: bool) -> Steps:
        if MAY_BE_A_SITE in target.parts and looks_like_sitemap(response.body):
            return [Handover(generic_board(Url.of(target.url)), response)]  # type: ignore[arg-type]
        if is_a_file(response):
            return [_at(Url.of(target.url), posting_in_file(response), target)]
        page = Fetched(response, self.router, self.profile)
        if handover := self._handover(page, target):
            # A board's postings would come back under other ids, so only a guess or one posting falls back.
            falls_back = handover.guessed or handover.target.posting_id
            otherwise = (lambda: self._read(page, target, framed)) if falls_back else None
            return [replace(handover, response=page.response, otherwise=otherwise)]
        return self._read(page, target, framed)

    def _handover(self, page: Fetched, target: Target) -> Handover | None:
        if not (handover := page.platform):
            return None
        found, asked = handover.target, Url.of(target.url)
        if found.posting_id:
            # A list that links to postings is not the first of them.
            is_named = str(found.posting_id) in page.url.text.lower() or names_one_job(page.url)
            board = None if is_named or page.reading.kind != "list" else self.router.board_of(found)
            return replace(handover, target=board) if board else handover
        if (
            page.posting
            and not self.router.known(page.url)
            and (page.posting.source == "markup" or not is_front(asked))
        ):
            return None  # an advert with the employer's board beside it
        if page_key(page.url) != page_key(asked) and names_one_job(asked):
            raise Gone("the posting is closed: its page now leads to the list of jobs")
        return handover

    def _read(self, page: Fetched, target: Target, framed: bool) -> Steps:
        kind, asked = page.reading.kind, Url.of(target.url)
        if page.posting and not framed and page.shows_another_job_than(asked):
            raise IsAList("that address now leads to a search or to another job, so its own job has probably closed")
        moves = [] if framed or same_site(page.url, asked) else [Moved(page.url)]
        if page.posting:
            page.check_whole()
            return [*moves, _at(asked if framed else _landed(asked, page), page.posting, target)]
        if kind in ("not_a_job", "shell") and (onward := signposted(page.url, page.listing.links, page.response.text)):
            route = self.router.page_or_site if MAY_BE_A_SITE in target.parts else self.router.page
            next_target = route(onward := pasted_url(onward.text))
            return [*([Moved(onward)] if next_target.platform == GENERIC else []), Handover(next_target)]
        if kind in ("list", "not_a_job", "shell") and self._is_a_site(page, target):
            return [Handover(generic_board(asked), None if framed else page.response)]
        if not framed and (frame := page.frame_to_try):
            return [self._request(frame.text, framed=True)]
        if page.needs_rendering:
            return [self._request(page.url.text, render=True, framed=framed)]
        if page.reading.posting:  # for the model to read; without one, the final gate refuses it
            return [*moves, _at(asked if framed else _landed(asked, page), page.reading.posting, target)]
        if kind == "shell":
            raise NotAJob("no job advert was found there, even in a browser; check the URL")
        raise page_problem(kind, page.reading.reason)

    def _is_a_site(self, page: Fetched, target: Target) -> bool:
        if MAY_BE_A_SITE not in target.parts:
            return False
        asked = Url.of(target.url)
        if self.profile and self.profile.posting_url:
            return not self.profile.posting_url.search(asked.text)
        if page.reading.kind == "list":  # unless a closed job's address has led to it
            return page_key(page.url) == page_key(asked) or not names_one_job(asked)
        return not names_one_job(asked) and (not page.needs_rendering or is_front(asked))

    def _failed(self, problem: Problem, target: Target, framed: bool) -> Steps:
        """The URL alone may name a platform's posting, which its API still knows."""

        def give_up() -> Steps:
            raise problem

        is_final = framed or isinstance(problem, Stopped | NeedsBrowser | Gone)
        handover = None if is_final else self.router.behind(Url.of(target.url), "")
        return [replace(handover, otherwise=give_up)] if handover else give_up()


def _landed(asked: Url, page: Fetched) -> Url:
    """Where the job is. A redirect that only adds parameters, such as a session's, leaves it where it was."""
    is_same = (asked.site, steps_of(asked)) == (page.url.site, steps_of(page.url))
    return asked if is_same and asked.query.keys() <= page.url.query.keys() else without_recipient(page.url)


def _at(url: Url, posting: Posting, asked: Target) -> Step:
    """Under the address, and so the id, that a harvest of its site gives it."""
    own = generic_page(without_list_state(url))
    posting = replace(posting, url=own.url, posting_id=own.posting_id)
    return posting if own.key == asked.key else Handover(own, posting=posting)
