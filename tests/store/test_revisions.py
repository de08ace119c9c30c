"""What a reader of revisions is told, on SQLite and on PostgreSQL."""

import random
from time import time
from urllib.parse import parse_qsl

import pytest

from jobspiders.catalogue import BadQuery, jobs_page
from jobspiders.items import Pay, Place
from jobspiders.store import history, postings
from jobspiders.store.database import Database
from jobspiders.verdicts import Verdict
from tests.store.stores import LIST, observe, posting, read, settings_for, told
from tests.support import start_crawl
from tools.boards import GreenhouseBoard, Opening
from tools.standin import StandIn


def apply(held, jobs):
    for job in jobs:
        held.pop(job.id, None) if job.status == "closed" else held.update({job.id: job.revision})


def test_each_reader_is_told_what_is_news_to_it(url, db):
    observe(db, "a", [posting(number, title=f"Keeper {number}") for number in (1, 2, 3, 4)])
    first = read(url)[1]
    observe(db, "b", [posting(1, title="Keeper 1")])
    assert read(url, first) == ([], first)
    observe(db, "c", [posting(2, title="Head Keeper"), posting(3, closed=True), posting(4, closed=True), posting(5)])
    second = read(url)[1]
    observe(db, "d", [posting(4, title="Keeper 4"), posting(5, closed=True)])
    assert told(url, first) == {2: "updated", 3: "closed", 4: "updated"}
    assert told(url, second) == {4: "new", 5: "closed"}
    assert told(url, 0) == dict.fromkeys((1, 2, 4), "new")
    assert told(url) == dict.fromkeys((1, 2, 4), "unchanged")
    assert len(told(url, include_closed=True)) == 5


def test_a_closing_that_is_told_again_keeps_its_time_and_revision(db):
    (opened,) = observe(db, "a", [posting(1)])
    first, again = (observe(db, run, [posting(1, closed=True)])[0] for run in "bc")
    assert first == again and first.last_seen_at == opened.last_seen_at < first.closed_at


def test_a_revision_that_cannot_be_followed_is_refused(url, db, monkeypatch):
    observe(db, "a", [posting(1), posting(2, title="Cook")])
    before = read(url)[1]
    observe(db, "a", [posting(1, closed=True)])
    postings.mark_told(db, "a")
    monkeypatch.setattr(history, "time", lambda: time() + 100 * 86_400)
    history.forget(db)
    assert (told(url, before + 1), told(url, 0)) == ({}, {2: "new"})
    for after, why in ((before, "no longer kept"), (before + 2, "past this store's latest")):
        with pytest.raises(BadQuery, match=why):
            read(url, after)


def test_filters(tmp_path):
    url = f"sqlite:///{tmp_path}/store.db"
    hourly, yearly = [Pay(40, 50, "USD", "hour")], [Pay(44_000, None, "GBP", "year")]
    jobs = [
        posting(1, title="Senior Nurse", pay=yearly, posted_at="2026-03-02T23:30:00-05:00"),
        posting(2, title="Nursery Cook", places=[Place("Denver, CO")], pay=hourly, posted_at="2026-03-01"),
        posting(3, "Dock", title="C++ Développeur", workplace="remote", places=[Place("France")]),
        posting(4, title="高中数学老师", skills=["Python", "KilnCAD"]),
    ]
    observe(Database(url), "a", jobs)
    for filters, expected in [
        ({"title": "NURSE"}, [1]),
        ({"title": ["developpeur", "数学"]}, [3, 4]),
        ({"title": "c"}, []),
        ({"not_title": ["senior", "c++"]}, [2, 4]),
        ({"country": ["uk", "United States"], "title": ["nurse", "cook"]}, [1, 2]),
        ({"skill": "c++", "not_title": "cook"}, [3]),
        ({"skill": ["kilncad", "golang"]}, [4]),
        ({"seniority": "Senior"}, [1]),
        ({"workplace": "Remote"}, [3]),
        ({"category": "healthcare"}, [1]),
        ({"board": "greenhouse:dock"}, [3]),
        ({"posted_since": "2026-03-02"}, [1]),
        ({"posted_since": "36500d"}, [1, 2]),
        ({"min_yearly_pay": ["104,000 usd", "GBP 45k"]}, [2]),
    ]:
        assert sorted(told(url, **filters)) == expected, filters
    wrong = {"country": "Atlantis", "workplace": "remot", "board": "greenhouse:qua", "posted_since": "01/02/2026"}
    for name, value in (wrong | {"min_yearly_pay": "90000", "title": "?", "skill": "pyhton", "category": ""}).items():
        with pytest.raises(BadQuery):
            read(url, **{name: value})


def test_a_reader_who_pages_through_any_history_ends_with_the_open_jobs(url, db):
    dice, held, asked = random.Random(7), {}, "limit=3&country=GB&distinct=true"
    following, settings = asked, settings_for(url)
    for step in range(60):
        for number in dice.sample(range(12), 3 * (step < 45)):
            values = {"title": dice.choice(["Cook", "Pilot"]), "places": [Place(dice.choice(["Leeds, UK", "Oslo"]))]}
            observe(db, "run", [posting(number, closed=step > 0 and dice.random() < 0.3, **values)])
        page = jobs_page(settings, parse_qsl(following))
        for job in page.jobs:
            held.pop(job["id"], None) if job["status"] == "closed" else held.update({job["id"]: job["revision"]})
        following = page.next or f"{asked}&after={page.revision}"
    assert held and held == {job.id: job.revision for job in read(url, country="GB", distinct=True)[0]}


def test_a_reader_polling_two_crawls_on_one_postgresql_misses_nothing(postgres_url):
    def jobs(numbers, title):
        return [Opening(number, f"{title} {number % 40}") for number in numbers]

    boards = [GreenhouseBoard(f"quay{n}", jobs(range(60), "Keeper")) for n in range(8)]
    held, revision, polls_with_news = {}, 0, 0
    with StandIn(*boards) as web:
        for _ in range(2):
            urls = [",".join(board.url for board in boards[node::2]) for node in range(2)]
            nodes = [
                start_crawl(web, "boards", f"urls={each}", "DOWNLOAD_DELAY=0.02", STORE=postgres_url) for each in urls
            ]
            is_writing = True
            while is_writing:
                is_writing = any(node.process.is_alive() for node in nodes)
                changes, revision = read(postgres_url, revision)
                apply(held, changes)
                polls_with_news += bool(changes)
                nodes[0].process.join(0.02)
            assert [node.wait().code for node in nodes] == [0, 0]
            for board in boards:
                board.jobs = jobs(range(5, 30), "Keeper") + jobs(range(30, 70), "Pilot")
    assert held == {job.id: job.revision for job in read(postgres_url)[0]}
    assert len(held) == 8 * 65 and polls_with_news > 2


def test_a_retired_board_closes_unless_another_listed_url_leads_to_it(url, db):
    observe(db, "a", [posting(1), posting(2, "dock")])
    for asked, board in (("generic:a.example", LIST), ("generic:b.example", LIST), ("greenhouse:dock",) * 2):
        history.save_verdict(db, Verdict(board=board, asked=asked, url="", outcome="complete", finished_at="2099"))
    revision = read(url)[1]
    with pytest.raises(LookupError):
        history.retire(db, [LIST, "greenhouse:doc"])
    assert [history.retire(db, [name]) for name in ("generic:a.example", "generic:b.example")] == [0, 1]
    assert told(url, revision) == {1: "closed", 2: "updated"}  # which was its duplicate
    assert [each.asked for each in history.last_verdicts(db)] == ["greenhouse:dock"]


def test_a_posting_whose_id_changes_keeps_its_history_and_no_reader_holds_both(url, db):
    (first,) = observe(db, "a", [posting(1)])
    postings.mark_told(db, "a")
    postings.rename(db, {posting(1).id: posting(9), posting(5).id: posting(6)})
    assert postings.stored(db, [posting(9).id])[posting(9).id].id == posting(9).id
    (moved,) = observe(db, "b", [posting(9)])
    assert moved.first_seen_at == first.first_seen_at and moved.duplicate_of is None
    assert told(url, first.revision) == {1: "closed", 9: "new"}
