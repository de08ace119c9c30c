"""Reads any web page: the job that it advertises, or why there is none."""

import re
from dataclasses import dataclass
from typing import Literal

from jobspiders.extract.schemaorg import job_postings, posting_from_schema
from jobspiders.items import Posting

PageKind = Literal["posting", "closed", "list", "not_a_job", "shell", "login", "challenge"]


@dataclass
class PageReading:
    kind: PageKind
    reason: str
    posting: Posting | None = None


def is_challenge(html: str) -> bool:
    return bool(re.search(r"<title>Just a moment|_cf_chl_opt|captcha-delivery\.com", html[:50_000]))


def read_page(html: str, url: str) -> PageReading:
    postings = [posting_from_schema(data, url) for data in job_postings(html, url)]
    if len(postings) > 1:
        return PageReading("list", "the page is a list of jobs")
    if postings and postings[0].title and postings[0].description:
        return PageReading("posting", "the page holds one job", postings[0])
    if is_challenge(html):
        return PageReading("challenge", "the site answered with a bot challenge")
    return PageReading("not_a_job", "the page holds no job advert")
