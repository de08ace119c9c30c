"""What routing and a harvest need of a platform's spider."""

from dataclasses import dataclass
from typing import ClassVar, Protocol, Self

from scrapy.crawler import Crawler

from jobspiders.harvest.steps import Steps, Target
from jobspiders.items import Profile
from jobspiders.urls import Url


@dataclass(frozen=True)
class Pace:
    """A vendor's limit, which holds across all its subdomains and customers."""

    concurrency: int
    delay: float = 0


class Platform(Protocol):
    name: str
    slug_url: ClassVar[str | None]
    pace: ClassVar[Pace | None]
    has_one_employer: ClassVar[bool]
    reads_posting_from_list: ClassVar[bool]

    @classmethod
    def route(cls, url: Url) -> Target | None: ...

    @classmethod
    def helping(cls, crawler: Crawler) -> Self: ...

    def read_board(self, target: Target) -> Steps: ...

    def read_posting(self, target: Target) -> Steps: ...

    def read_hosted_page(self, target: Target) -> Steps: ...

    def check_redirect(self, url: Url) -> None: ...

    def profile_for(self, target: Target) -> Profile: ...
