"""What the walk through one site has seen so far, and whether that amounts to all of its jobs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from jobspiders.harvest.steps import AllShown, Handover, Shortfall, Steps, Total
from jobspiders.items import Posting
from jobspiders.problems import NoneFound, Problem
from jobspiders.sites.discovery.links import page_key, shape_of
from jobspiders.urls import Url

_SITEMAP_COVERS = 0.9  # of the jobs on the lists, if it is to stand in for the rest of them


@dataclass
class Findings:
    seen: set[str] = field(default_factory=set)  # the key of each page that was asked for
    leads: set[str] = field(default_factory=set)  # those of them that were asked for as jobs, and are no alias
    link_words: set[str] = field(default_factory=set)  # of the links to them
    too_deep: dict[str, Url] = field(default_factory=dict)  # jobs on lists that are too far from the first page
    guesses: int = 0
    looks: dict[str, tuple[object, int]] = field(default_factory=dict)  # the shape and slot of each lead, by its id
    closed: int = 0  # linked from a list, but closed
    dead: int = 0  # those of them whose address was not found
    unread_rows: list[tuple[int, Url]] = field(default_factory=list)  # holding no job, by their place on the page
    unread: list[Url] = field(default_factory=list)  # linked like jobs, but holding none
    out_of_reach: list[str] = field(default_factory=list)  # jobs in documents or on other sites
    boards: dict[str, Handover] = field(default_factory=dict)  # on known platforms
    wider_lists: list[Url] = field(default_factory=list)  # read only if nothing nearer holds a job
    own_advert: Posting | None = None  # the first page, if it reads as one job
    total: int | None = None
    says_empty: bool = False
    is_by_profile: bool = False
    is_rendered: bool = False
    home_is_a_shell: bool = False
    doubt: str | None = None  # why the lists may not show every job
    problem: Problem | None = None  # the reason to give if no job is found
    linked_ids: set[str] = field(default_factory=set)  # the postings known before any sitemap was read
    sitemap_ids: set[str] = field(default_factory=set)

    def is_new(self, url: Url) -> bool:
        """True once for each page."""
        known = page_key(url) in self.seen
        self.seen.add(page_key(url))
        return not known

    def meets_total(self, listed: set[str]) -> bool:
        """A total that is exceeded counts something else, such as one department."""
        return self.total is not None and len(listed) <= self.total <= len(listed) + self.closed

    def is_lacking(self, listed: set[str]) -> bool:
        if not listed:
            return not self.says_empty or self.doubt is not None
        return not self.meets_total(listed) and (self.doubt is not None or (self.total or 0) > len(listed))

    def conclusion(self, listed: set[str]) -> Steps:
        if not listed:
            if self.says_empty and not (self.doubt or self.out_of_reach or self.boards or self.unread):
                return [Total(0)]
            raise self.problem or NoneFound(f"no postings were found: {self._why_none()}")
        causes = []
        if self.doubt and not (self.meets_total(listed) or self._sitemap_stands_in()):
            causes.append(f"the list may not show every job: {self.doubt}")
        if self.dead > max(1, len(listed) / 2):
            causes.append(f"{self.dead} of its links to jobs were not found")
        causes += [*self._like_the_jobs(listed), *self._elsewhere()]
        totals = [Total(max(self.total - self.closed, 1))] if self.total else []
        return [*totals, *map(Shortfall, causes), *([AllShown()] if self.is_by_profile else [])]

    def _like_the_jobs(self, listed: set[str]) -> Iterator[str]:
        """Links that look like those of the listed jobs, and gave none."""
        looks = [self.looks[key] for key in listed & self.looks.keys()]
        shapes, slots = {shape for shape, _ in looks}, {slot for _, slot in looks if slot}
        unread = [url for url in self.unread if shape_of(url) in shapes or self.is_by_profile]
        if unread := unread + [url for slot, url in self.unread_rows if slot in slots]:
            yield f"{len(unread)} linked like jobs held no advert that could be read, such as {unread[0].text}"
        if deep := [url for key, url in self.too_deep.items() if key not in self.seen and shape_of(url) in shapes]:
            yield f"{len(deep)} of its jobs are too many links from the first page, such as {deep[0].text}"

    def _sitemap_stands_in(self) -> bool:
        is_covered = len(self.linked_ids & self.sitemap_ids) >= _SITEMAP_COVERS * len(self.linked_ids)
        return is_covered and bool(self.sitemap_ids - self.linked_ids)

    def _elsewhere(self) -> list[str]:
        causes = []
        if self.out_of_reach:
            count, example = len(self.out_of_reach), self.out_of_reach[0]
            causes.append(f"{count} of its jobs are in documents or on other sites, such as {example}")
        if urls := [each.target.url for each in self.boards.values() if not each.guessed]:
            causes.append(f"it also leads to {', '.join(urls[:3])}; harvest each such board by its own URL")
        return causes

    def _why_none(self) -> str:
        unread = [f"{url.text} holds no advert that could be read" for url in self.unread]
        closed = "every job that it links to is closed" if self.closed else None
        reasons = [*self._elsewhere(), *unread, self.doubt or closed]
        return reasons[0] or "the page neither links to jobs nor says that it has none; a site profile can name them"
