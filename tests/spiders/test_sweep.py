"""Spoils each answer of each platform's board and posting in turn. No fault may pass for news of a job."""

import re
from dataclasses import replace

import pytest

from jobspiders.store.codec import digest
from tests.spiders.replay import order_of, replay
from tools.cases import all_cases
from tools.standin import Answer

OUTAGE = "<html><head><title>Maintenance</title></head><body><h1>We will be back shortly</h1></body></html>"
LOGIN = "<html><head><title>Sign in</title></head><body><form><input type=password name=word></form></body></html>"
JSON = {"Content-Type": "application/json"}
FAULTS = {
    "an outage page": lambda answer: Answer(OUTAGE),
    "{}": lambda answer: Answer("{}", headers=JSON),
    "[]": lambda answer: Answer("[]", headers=JSON),
    "no body": lambda answer: Answer(),
    "half a body": lambda answer: replace(answer, body=answer.body[: len(answer.body) // 2]),
    "a 403": lambda answer: Answer("Forbidden", 403),
    "a redirect to a login": lambda answer: Answer.redirect("/login"),
    "a redirect to an outage page": lambda answer: Answer.redirect("https://status.vendor.example/"),
}
# `[]` is how these say that a board is empty.
BARE_LISTS = ("breezy", "dvinci", "gem", "lever", "rippling")
CASES = [case for case in all_cases() if case.folder.name in ("board", "posting") and case.platform != "generic"]
REQUESTS_SPOILT = 5


def request_of(asked):
    return asked.method, asked.url, asked.body


def spoilt(case, clean, request, fault):
    """A second source that the fixture lacks is down too, since its 404 would be evidence."""
    asked_before = set(map(request_of, clean.asked))

    def site(asked):
        if asked.path == "/login" or asked.host == "status.vendor.example":
            return Answer(LOGIN if asked.path == "/login" else OUTAGE)
        if request_of(asked) == request:
            return fault(case(asked))
        return case(asked) or (None if request_of(asked) in asked_before else Answer(status=503))

    return site


def as_stored(posting, before, unread):
    """The store keeps what a failed side request would have given, and an employer's name."""
    kept = {*unread, *(() if posting.company else ("company", "company_logo"))}
    return digest(replace(posting, **{name: getattr(before, name) for name in kept}))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_spoilt_answer_never_empties_shortens_closes_or_changes(case):
    order = order_of(case)
    clean = replay(order, case)
    assert clean.postings
    requests = list(dict.fromkeys(request_of(asked) for asked in clean.asked if case(asked)))
    for request in requests[:REQUESTS_SPOILT]:
        for name, fault in FAULTS.items():
            if name == "[]" and case.platform in BARE_LISTS:
                continue
            ran, where = replay(order, spoilt(case, clean, request, fault)), f"{name} for {request[1]}"
            if ran.verdict.board.startswith("generic:"):  # the page that would have named the platform
                continue
            assert ran.verdict.outcome not in ("empty", "gone") and ran.closed <= clean.closed, where
            if ran.verdict.outcome != "complete" or order.target.posting_id:
                continue
            if "/jobs.rss" not in ran.asked[-1].url:  # Teamtailor's fixture has shorter pages than its real feed
                assert ran.postings.keys() >= clean.postings.keys(), where
            for key, before in clean.postings.items() if name != "half a body" else ():
                assert as_stored(ran.postings.get(key, before), before, ran.unread) == digest(before), where


@pytest.mark.parametrize("name", ["avature", "hrmdirect", "jobvite", "loxo", "successfactors"])
def test_a_page_that_breaks_off_in_its_advert_gives_no_half_description(name):
    case = next(case for case in CASES if case.name == f"{name}/posting")
    order = order_of(case)
    (whole,) = replay(order, case).postings.values()
    word = max(re.findall("[a-z]+", re.sub("<.*?>", " ", whole.description)), key=len).encode()

    def site(asked):
        answer = case(asked)
        holds_it = answer and word in answer.body
        return replace(answer, body=answer.body[: answer.body.rfind(word) + 3]) if holds_it else answer

    ran = replay(order, site)
    assert (ran.postings, ran.verdict.outcome) == ({}, "failed") and "breaks off" in ran.verdict.cause
