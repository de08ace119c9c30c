"""A site is `complete` only on evidence, and a bad night changes nothing."""

import gzip

import pytest

from tests.page.webpages import page
from tests.sites.careers import CAREERS, ROLES, SITE, address, advert, adverts, listing, outcome, sitemap, titles
from tests.support import crawl, warm_crawl
from tools.boards import GreenhouseBoard, Opening
from tools.standin import Answer, StandIn, pages

ODD = f"{SITE}/2026/11/taster"


def read(site, url=CAREERS, *others):
    with StandIn(pages(site), *others) as web:
        return warm_crawl(web, "boards", f"urls={url}")


def with_row(row):
    return listing(ROLES[:3]).replace("</ul></main>", f"<li>{row}</li></ul></main>")


def test_a_row_among_the_jobs_is_read_whatever_its_address():
    site = {CAREERS: with_row(f'<a href="{ODD}">Taster</a>'), **adverts()}
    assert outcome(read(site | {ODD: advert("Taster")})) == ("complete", sorted([*ROLES[:3], "Taster"]))
    assert outcome(read(site | {ODD: page("<main><p>Soon.</p></main>")})) == ("partial", sorted(ROLES[:3]))


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ('<a href="https://other.example/x">Taster</a>', "partial"),
        ('<a href="/hello">Open application</a>', "complete"),
    ],
)
def test_a_row_that_cannot_be_followed(row, verdict):
    assert read({CAREERS: with_row(row), **adverts()}).verdict["outcome"] == verdict


@pytest.mark.parametrize(("count", "verdict"), [("<p>6 open positions</p>", "complete"), ("", "partial")])
def test_a_next_page_that_is_not_found_is_a_loss_unless_the_total_is_met(count, verdict):
    site = {CAREERS: listing(ROLES, f'{count}<a href="?page=2" rel="next">Next</a>'), **adverts()}
    assert outcome(read(site)) == (verdict, sorted(ROLES))


def test_a_rows_other_links_are_no_missed_jobs():
    cells = '<tr><td><a href="{}">{}</a></td><td><a href="/places/bristol">Bristol</a></td></tr>'
    table = "".join(cells.format(address(role), role) for role in ROLES)
    site = {CAREERS: page(f"<main><h1>Careers</h1><table>{table}</table></main>"), **adverts()}
    assert outcome(read(site | {f"{SITE}/places/bristol": page("<p>A port.</p>")})) == ("complete", sorted(ROLES))


@pytest.mark.parametrize("end", ["<li", "</li>"])
def test_a_list_that_breaks_off_is_partial(end):
    whole = listing(ROLES)
    cut = whole[: whole.index(end, whole.index(ROLES[2])) + len(end)]
    assert outcome(read({CAREERS: cut, **adverts()})) == ("partial", sorted(ROLES[:3]))


def test_a_page_may_leave_out_its_last_end_tags():
    minified = listing(ROLES).replace("</body>", "").replace("</html>", "")
    assert read({CAREERS: minified, **adverts()}).verdict["outcome"] == "complete"


@pytest.mark.parametrize("count", ["共 12 条", "全12件"])
def test_a_count_in_a_script_without_spaces_must_be_met(count):
    ran = read({CAREERS: listing(ROLES[:2], f"<p>{count}</p>"), **adverts()})
    assert (ran.verdict["outcome"], ran.verdict["stated_total"]) == ("partial", 12)


def test_a_list_of_mostly_dead_links_is_partial():
    assert outcome(read({CAREERS: listing(ROLES[:3]), **adverts(ROLES[:1])})) == ("partial", ROLES[:1])


def test_a_packed_sitemap_in_a_list_of_boards():
    url, packed = f"{SITE}/sitemap.xml.gz", gzip.compress(sitemap(map(address, ROLES)).body.encode())
    ran = read({url: Answer(packed, headers={"Content-Type": "application/gzip"}), **adverts()}, url)
    assert outcome(ran) == ("complete", sorted(ROLES))


@pytest.mark.parametrize(
    ("old", "jobs", "verdict"), [(None, 1, "complete"), ({"jobs": []}, 1, "complete"), ({"jobs": []}, None, "empty")]
)
def test_an_old_embed_gives_way_to_the_live_one(old, jobs, verdict):
    embeds = ["https://jobs.ashbyhq.com/skerrow/embed", "https://boards.greenhouse.io/embed/job_board/js?for=skerrow"]
    careers = page("".join(f'<script src="{each}"></script>' for each in embeds))
    live = [GreenhouseBoard("skerrow", [Opening(1, "Glazer")])] if jobs else []
    ran = read({CAREERS: careers}, CAREERS, lambda asked: old and "api.ashby" in asked.host and Answer.json(old), *live)
    assert outcome(ran) == (verdict, ["Glazer"] * (jobs or 0))


def test_a_title_that_changes_on_the_list_is_read_again():
    site = {CAREERS: listing(ROLES[:2]), **adverts()}
    with StandIn(pages(site)) as web:
        crawl(web, "boards", f"urls={CAREERS}")
        site |= {url: site[url].replace(ROLES[0], "Head Kiln Technician") for url in (CAREERS, address(ROLES[0]))}
        assert titles(warm_crawl(web, "boards", f"urls={CAREERS}"), "updated") == ["Head Kiln Technician"]


def test_a_move_to_another_domain_is_followed_only_if_it_was_always_so():
    other = {url.replace("skerrow", "group"): body.replace("skerrow", "group") for url, body in adverts().items()}
    moved = CAREERS.replace("skerrow", "group")
    other |= {CAREERS: Answer.redirect(moved), moved: listing(ROLES[2:]).replace("skerrow", "group")}
    with StandIn(pages(other)) as web:
        assert [len(warm_crawl(web, "boards", f"urls={CAREERS}").records) for _ in range(2)] == [4, 4]
    with StandIn(pages({CAREERS: listing(ROLES[:2]), **adverts()})) as web:
        warm_crawl(web, "boards", f"urls={CAREERS}")
        web.sites.insert(0, pages(other))
        ran = warm_crawl(web, "boards", f"urls={CAREERS}")
    assert outcome(ran) == ("failed", []) and f"list {moved}" in ran.verdict["cause"]
