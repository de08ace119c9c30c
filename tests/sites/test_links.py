"""Links as people paste them, and where they lead."""

from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.pasted import pasted_url
from jobspiders.urls import NotAUrl
from tests.sites.careers import CAREERS, ROLES, SITE, address, advert, adverts, listing
from tests.support import crawl, job_page, warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

JOB = f"{SITE}/jobs/4107-kiln-technician"
ID = "generic:skerrow.example:/jobs/4107-kiln-technician"
PACKED = quote(JOB, safe="")
SHORT = "https://tiny.example/Zq7"


@pytest.mark.parametrize(
    "pasted",
    [
        *(f"{JOB}.", f"({JOB})", f"<{JOB}>,", f"Have a look: {JOB}!", f"[Kiln Technician]({JOB})", f"{JOB}。"),
        *(f"{JOB} looks good", f"{JOB}\n\nSent from my phone", f"<{JOB}|Kiln Technician>", f"*{JOB}*", f"`{JOB}`."),
        *(f"{JOB[:30]}\n{JOB[30:]}", f"请看{JOB}，谢谢"),
        *(f"{JOB}?recipient=kai%40mail.example", f"{JOB}?d=05%7Ckai%2540mail.example%7C1", f"{JOB}#kai@mail.example"),
        f"https://protect.checkpoint.com/v2/___{JOB}___.YzJ1",
        f"https://clicktime.symantec.com/3Ab7?u={PACKED}",
        f"https://urldefense.com/v3/__{JOB.replace('-', '*')}__;LS0!!AbC$",
        f"https://www.google.com/url?sa=D&q={PACKED}",
        f"https://eur01.safelinks.protection.outlook.com/?url={PACKED}&data=05%7Ckai%40mail.example%7C&reserved=0",
        f"https://l.facebook.com/l.php?u={quote(f'https://www.google.com/url?url={PACKED}', safe='')}&h=AT0",
        f"https://urldefense.com/v3/__{JOB}__;!!AbC$",
        "https://urldefense.proofpoint.com/v2/url?u=https-3A__www.skerrow.example_jobs_4107-2Dkiln-2Dtechnician&d=Dw",
        f"https://www.bing.com/ck/a?p=1&u=a1{urlsafe_b64encode(JOB.encode()).decode().rstrip('=')}",
    ],
)
def test_the_job_is_found_in_what_was_pasted(pasted):
    assert pasted_url(pasted).text == JOB


@pytest.mark.parametrize(
    "url",
    [
        f"{SITE}/jobs/cook_(nights)",
        f"{SITE}/apply?url=https%3A%2F%2Fboard.example",
        f"{SITE}/#/details/a!~",
        f"{SITE}/@kilns",
        f"{SITE}/jobs?near=@51.45,-2.58#job=7&tab=",
    ],
)
def test_a_jobs_own_address_is_left_alone(url):
    assert pasted_url(url).text == url


def test_a_space_inside_an_address_is_kept():
    assert pasted_url(f"{SITE}/files/Glaze Chemist 2.pdf").segments[-1] == "Glaze Chemist 2.pdf"


@pytest.mark.parametrize(
    "job", ["https://www.linkedin.com/comm/jobs/view/4400123456?", "https://uk.indeed.com/viewjob?jk=a7f3&"]
)
def test_a_large_boards_mail_leaves_no_token_in_the_address(job):
    assert pasted_url(f"{job}otpToken=a1b2&alid=77").text == job[:-1]


def test_an_unknown_wrapper_that_links_to_what_it_carries_is_followed():
    notice = f'<html><body><h1>You are leaving</h1><a href="{JOB}">Continue</a><a href="/">Back</a></body></html>'
    with StandIn(lambda asked: Answer(notice if asked.host == "forum.example" else job_page())) as web:
        assert warm_parse(web, f"https://forum.example/leaving?next={PACKED}&reader=7").record["url"] == JOB


@given(st.lists(st.sampled_from([JOB, "https://a.example/url?q=", *"().,# &@", "u=a1aHR0c", "http-3A"])).map("".join))
def test_any_paste_is_refused_or_gives_a_web_address(pasted):
    try:
        assert pasted_url(pasted).text.startswith("http")
    except NotAUrl as error:
        assert "URL" in str(error)


@pytest.mark.parametrize(
    ("host", "searched", "own"),
    [
        (
            "linkedin.com",
            "/jobs/search/?keywords=kiln&currentJobId=4400123456",
            "/jobs/view/kiln-at-skerrow-4400123456",
        ),
        ("indeed.com", "/jobs?q=kiln&vjk=4400123456", "/viewjob?from=mail&jk=4400123456"),
    ],
)
def test_a_job_on_a_large_board_has_one_id(host, searched, own):
    def board(asked):
        return Answer(job_page() if "view" in asked.path and "4400123456" in asked.url else listing(ROLES))

    with StandIn(board) as web:
        urls = f"https://www.{host}{searched}", f"https://de.{host}{own}"
        assert len({warm_parse(web, url).record["id"] for url in urls}) == 1


@pytest.mark.parametrize(
    "answer",
    [
        Answer.redirect(f"{JOB}?to=kai%40mail.example"),
        f'<html><body><h1>You are leaving</h1><a href="{JOB}">{JOB}</a><a href="/help">Help</a></body></html>',
        f'<head><title>Wait</title></head><script>location.replace("{JOB}")</script>',
    ],
)
def test_a_short_link_gives_the_jobs_own_id(answer):
    with StandIn(pages({SHORT: answer}), lambda asked: Answer(advert("Kiln Technician"))) as web:
        record = warm_parse(web, SHORT).record
    assert (record["id"], record["url"]) == (ID, JOB)


@pytest.mark.parametrize(
    ("landing", "title", "is_the_job"),
    [
        (f"{CAREERS}?start=0&pid=90021", "Night Porter", False),
        (f"{SITE}/jobs/90021-night-porter", "Night Porter", False),
        (f"{CAREERS}?pid=90021", "Kiln Technician", True),
        (f"{SITE}/jobs/4107-firing-lead", "Firing Lead", True),
    ],
)
def test_a_redirect_to_another_job_is_not_that_job(landing, title, is_the_job):
    with StandIn(pages({JOB: Answer.redirect(landing), landing: job_page(title=title)})) as web:
        assert [record["title"] for record in warm_parse(web, JOB).records] == [title] * is_the_job


def test_a_listed_link_keeps_its_history_and_closes_with_its_job():
    site = {SHORT: advert("Kiln Technician")}
    with StandIn(pages(site)) as web:

        def night():
            return [(each["id"], each["status"]) for each in crawl(web, "boards", f"urls={SHORT}").records]

        assert night() == [("generic:tiny.example:/Zq7", "new")]
        site |= {SHORT: Answer.redirect(JOB), JOB: site[SHORT]}
        assert [(key, status != "new") for key, status in night()] == [(ID, True)]
        del site[JOB]
        assert night() == [("generic:tiny.example:/Zq7", "closed")]  # a reader of changes holds that id too
        assert night() == [(ID, "closed")]


def test_a_site_that_answers_404_for_one_night_closes_nothing():
    with StandIn(pages({CAREERS: listing(ROLES[:2]), **adverts()})) as web:
        assert len(warm_crawl(web, "boards", f"urls={CAREERS}").records) == 2
        web.sites.clear()
        nights = [warm_crawl(web, "boards", f"urls={CAREERS}").records for _ in range(2)]
    assert [[each["status"] for each in night] for night in nights] == [[], ["closed", "closed"]]


def test_a_job_in_a_list_that_leads_to_a_search_is_not_read_as_its_first_job():
    search = f"{CAREERS}?pid=90021"
    site = {CAREERS: listing(ROLES[:3]), **adverts(), search: job_page(title="Night Porter")}
    with StandIn(pages(site | {address(ROLES[0]): Answer.redirect(search)})) as web:
        assert {each["title"] for each in warm_crawl(web, "generic", f"board={CAREERS}").records} == set(ROLES[1:3])


@pytest.mark.parametrize(
    ("title", "codec"),
    [
        ("Ugnsskötare på natten", "cp1252"),
        ("Инженер по обжигу керамики на ночную смену", "cp1251"),
        ("Émailleur", "utf-8"),
    ],
)
def test_a_page_that_declares_no_encoding_keeps_its_letters(title, codec):
    body = job_page(title="TITLE", description="TITLE.").replace("TITLE", title).encode(codec)
    with StandIn(pages({JOB: Answer(body, headers={"Content-Type": "text/html"})})) as web:
        assert warm_parse(web, JOB).record["title"] == title
