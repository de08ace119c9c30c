"""JOIN.

URLs: join.com/companies/{slug}[/{number}-{title}], and the widget on any domain.
Endpoints: the board's page has the company's id and five jobs; POST /candidate-api/graphql lists 100 a page; a
posting's page has JSON-LD, and the rest in `__NEXT_DATA__`; /api/widget/jobs tells whose a widget is.
Traps: the number in a URL changes whenever the job is renewed, so an id holds the job's own `id`; a job that is remote
from anywhere still names the employer's city; bursts bring a challenge.
"""

import re
from dataclasses import replace

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Handover,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Url,
    fetch,
    fetch_json,
    filled_from,
    paged,
    sections,
)

SITE = "https://join.com"
PAGE_SIZE = 100
PARTS = ("intro", "tasks", "requirements", "benefits", "outro")
QUERY = """query PublicJobs($input: PublicJobsQueryInput!) { publicJobs(input: $input) { pageInfo { rowCount } items {
    id idParam title createdAt workplaceType remoteType city { cityName } country { iso3166 } category { name }
    employmentType { name } } } }"""


class JoinSpider(PlatformSpider):
    name = "join"
    about = About("JOIN", "company, pay range, workplace, type, seniority, dates, language", "recorded responses")
    slug_url = SITE + "/companies/{}"
    frames = ("join.com/",)
    pace = Pace(concurrency=1, delay=1)
    examples = {
        "https://join.com/companies/acme": "acme",
        "https://join.com/companies/acme/spontaneous-application": "acme",
        "https://www.join.com/companies/acme/4012-welder?pid=17": "acme:4012",
        "https://join.com/de/companies/acme/jobs/4012-welder": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.site == "join.com" and url.past_locale:
            case ["companies", slug, *rest] if re.fullmatch(r"[\w-]+", slug):
                page = f"{SITE}/companies/{slug}"
                job = re.fullmatch(r"(\d+)(?:-.*)?", "".join(rest[1:2] if rest[:1] == ["jobs"] else rest[:1]))
                return cls.target(slug, f"{page}/{job[0]}", job[1]) if job else cls.target(slug, page)
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        widget = re.search(r"join\.com/api/widget/bundle/([\w.-]+)", html) if "join.com/" in html else None
        return cls.target(url.site, url.text, widget=widget[1]) if widget else None

    def read_board(self, target: Target) -> Steps:
        if token := target.parts.get("widget"):
            yield from self._behind_widget(token)
            return
        state = yield from fetch(target.url, _board_state)

        def ask(at: At) -> Fetching[Page[Data]]:
            if state["jobs.pagination.total"] <= len(state["jobs.items"]):
                return Page(state.rows("jobs.items"), len(state["jobs.items"]))
            asked = {"companyId": state["company.id"], "paginationPage": {"page": at.number, "pageSize": PAGE_SIZE}}
            query = {"query": QUERY, "variables": {"input": asked}}
            url = f"{SITE}/candidate-api/graphql"
            page = yield from fetch_json(url, "data.publicJobs", json=query, having="items.0")
            return Page(page.rows("items"), page("pageInfo.rowCount"))

        yield from paged(ask, lambda job: self.listed(target, _posting(job, target, state)))

    def read_hosted_board(self, target: Target) -> Steps:
        states: list[Data] = []

        def ask(at: At) -> Fetching[Page[Data]]:
            states.append((yield from fetch(f"{target.url}?page={at.number}", _board_state)))
            return Page(states[-1].rows("jobs.items"), states[-1]("jobs.pagination.total"))

        return paged(ask, lambda job: self.listed(target, _posting(job, target, states[0])), in_turn=True)

    def read_posting(self, target: Target) -> Steps:
        def read(page: Answer) -> Posting | Handover:
            posting = replace(self.posting_on(page, target, None), url=target.url)
            job = str(posting.posting_id or target.posting_id)
            return posting if job == target.posting_id else Handover(replace(target, posting_id=job), page)

        yield (yield from fetch(target.url, read))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        job = page.next_data().part("initialState.job")
        if not job("title"):
            return super().posting_on(page, target, row)
        if job("status") not in (None, "ONLINE"):
            raise Gone(f"the posting is closed: its status is {job('status')!r:.40}")
        posting, stated = _posting(job, target, job), page.marked_up()
        if stated:
            posting = filled_from(posting, replace(stated, places=[], fallback_places=[], remote_places=[]))
        texts = [job("description")] if job("unifiedDescription") else map(job, PARTS)
        return replace(posting, description=posting.description or sections(*((None, text) for text in texts)))

    def _behind_widget(self, token: str) -> Steps:
        answer = yield from fetch_json(f"{SITE}/api/widget/jobs", headers={"access-token": token})
        if not (found := self.first_routed([answer("jobs.0.url") or answer("0.url") or ""])):
            raise Problem("its JOIN widget shows no job, and so names no company; give the board's own URL")
        yield Handover(self.target(found.board, f"{SITE}/companies/{found.board}"))


def _board_state(page: Answer) -> Data:
    return page.next_data().part("initialState").with_rows("jobs.items")


def _posting(job: Data, target: Target, owner: Data) -> Posting:
    """A page's job, or a list row, which has the same shape without the text."""
    reach = job("remoteType") if job("workplaceType") == "REMOTE" else None
    home = Place(None, job("city.cityName"), job("city.regionName"), job("country.iso3166"))
    area = {"ANYWHERE": Place("Anywhere"), "COUNTRY": Place(country=home.country)}.get(reach or "")
    return Posting(
        posting_id=job["id"],
        url=target.url if target.posting_id else f"{target.url}/{job['idParam']}",
        title=job("title"),
        description=job("schemaDescription"),
        company=owner("company.name"),
        department=job("category.name"),
        places=[] if reach == "ANYWHERE" else [home],
        remote_places=[area] if area else [],
        workplace=job("workplaceType"),
        employment_type=job.joined("employmentType.name", "employmentType.googleType"),
        seniority=job("function.name"),
        language=job("language.locale"),
        posted_at=job("createdAt"),
        updated_at=job("updatedAt"),
        source="markup",
    )
