"""One pasted page on no known platform, through the real engine."""

import pytest

from tests.page.webpages import page
from tests.sites.careers import CAREERS, ROLES, SITE, address, advert, listing
from tests.support import parse
from tools.boards import GreenhouseBoard, openings
from tools.standin import Answer, StandIn, pages

JOB = address(ROLES[0])
EMBED = "<script src='https://boards.greenhouse.io/embed/job_board/js?for=skerrow'></script>"


@pytest.mark.parametrize("answer", [page(EMBED), Answer("", 403)])
def test_an_embedded_posting_comes_from_its_platform(answer):
    url = f"{CAREERS}?gh_jid=2"
    with StandIn(pages({url: answer}), GreenhouseBoard("skerrow", openings(3))) as web:
        assert parse(web, url).record["id"] == "greenhouse:skerrow:2"


def test_an_advert_beside_an_embedded_board_is_still_the_advert():
    with StandIn(pages({JOB: advert(ROLES[0]) + EMBED}), GreenhouseBoard("skerrow", openings(3))) as web:
        assert parse(web, JOB).record["title"] == ROLES[0]


def test_the_place_at_which_a_list_showed_a_job_is_no_part_of_its_id():
    with StandIn(pages({f"{JOB}?page=2": advert(ROLES[0])})) as web:
        assert parse(web, f"{JOB}?page=2").record["id"] == "generic:skerrow.example:/careers/kiln-technician"


def test_an_advert_in_a_frame_keeps_the_pasted_address():
    framed = "https://hire.example/skerrow/vacancy?id=7"
    with StandIn(pages({JOB: page(f"<iframe src='{framed}'></iframe>"), framed: advert(ROLES[0])})) as web:
        record = parse(web, JOB).record
    assert (record["title"], record["url"]) == (ROLES[0], JOB)


def test_a_list_of_a_platforms_postings_is_not_its_first_posting():
    job = "https://jobs.lever.co/skerrow/00000000-0000-4000-8000-00000000000"
    rows = "".join(f"<p><a href='{job}{n}'>{role}</a></p>" for n, role in enumerate(ROLES))
    with StandIn(pages({CAREERS: page(f"<main><h1>Careers</h1>{rows}</main>")})) as web:
        ran = parse(web, CAREERS)
        assert {asked.host for asked in web.log} == {"www.skerrow.example"}
    assert (ran.code, "list of jobs" in ran.last_line) == (3, True)


@pytest.mark.parametrize(
    ("answer", "code", "says"),
    [
        (Answer.redirect(CAREERS), 3, "list of jobs"),
        (Answer.redirect("https://job-boards.greenhouse.io/skerrow"), 3, "closed"),
        (Answer.redirect(f"{SITE}/login"), 5, "login"),
        (page("<main><h1>Blue tiles</h1>" + "<p>Our tiles are fired twice and last for ages.</p>" * 9), 3, "no job"),
        (Answer(b"\x89PNG\1\2", headers={"Content-Type": "image/png"}), 3, "not a web page"),
        (Answer(b"%PDF-1.7\1\2", headers={"Content-Type": "application/pdf"}), 1, "PDF"),
        ("<h1>Down for maintenance</h1>", 1, "down for now"),
    ],
)
def test_a_page_with_no_open_job_is_refused_in_one_line(answer, code, says):
    site = {
        JOB: answer,
        CAREERS: listing(ROLES[1:]),
        f"{SITE}/login": "<title>Sign in</title><h1>Sign in</h1><form><input type='password'></form>",
        "https://job-boards.greenhouse.io/skerrow": "<h1>Jobs at Skerrow</h1>",
    }
    with StandIn(pages(site)) as web:
        ran = parse(web, JOB)
    assert (ran.code, ran.stdout) == (code, "")
    assert says in ran.last_line


def test_a_url_behind_two_dashes_is_never_a_flag(tmp_path):
    with StandIn() as web:
        ran = parse(web, "--", f"-O{tmp_path}/taken.json")
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
