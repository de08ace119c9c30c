"""Pages that hold no open job, and live ones that only look like them."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.page.reading import read_page
from jobspiders.page.refusals import is_challenge
from tests.page.webpages import ADVERT, INTRO, PERKS, URL, job, json_ld, page, schema, section

CAREERS = "https://www.skerrow.example/careers"
ROLES = ["Kiln Technician", "Glaze Chemist", "Yard Manager", "Sales Assistant"]
LINKS = "".join(f'<li><a href="/careers/{n}">{role}</a> Leeds</li>' for n, role in enumerate(ROLES))
CULTURE = (
    "<p>We are hiring people who care about craft. You will learn from the best, at a fair salary.</p>"
    f"{section('Our benefits', PERKS)}<a href='/apply'>Apply today</a>"
)


def kind(html, url=URL):
    return read_page(html, url).kind


@pytest.mark.parametrize(
    "notice",
    [
        "<p>No longer accepting applications</p>",
        "<div>Sorry, this position has been filled. See our other openings.</div>",
        "<p>This job has expired, if you like you can search for others.</p>",
        "<p>This vacancy is closed.</p>",
        "<span>Expired</span>",
        "<button disabled>Applications closed</button>",
        "<p>Diese Stelle ist leider nicht mehr verfügbar.</p>",
        "<p>Cette offre n’est plus disponible</p>",
        "<p>Esta oferta ya no está disponible.</p>",
        "<p>この求人の募集は終了しました。</p>",
        "<p>该职位已下线</p>",
    ],
)
@pytest.mark.parametrize("head", ["", json_ld(schema())], ids=["plain", "marked up"])
def test_a_closed_job_that_keeps_its_text(notice, head):
    reading = read_page(job(notice, head=head), URL)
    assert (reading.kind, reading.posting) == ("closed", None)


@pytest.mark.parametrize(
    "remark",
    [
        "<p>Open until the position is filled.</p>",
        "<p>We will remove the advert once the vacancy has been filled.</p>",
        "<p>If this job is no longer available, tell us.</p>",
        "<p>This position is closed to external candidates.</p>",
        "<p>This role is not available for visa sponsorship.</p>",
        "<p>We are not accepting applications from agencies.</p>",
        "<p>Has this job expired?</p>",
        '<p class="d-none">This job has expired.</p>',
        '<p v-if="gone">This job has expired.</p>',
        '<span style="display:none"><b>This job has expired.</b></span>',
        '<a href="/report">Job expired</a>',
        "<form><label><input type=radio>The job is no longer available</label></form>",
        "<dl><dt>Closed</dt><dd>30 June 2099</dd></dl>",
        "<p>定員に達し次第、募集を終了しました。</p>",
    ],
)
def test_a_live_job_is_not_closed_by_a_remark(remark):
    assert kind(job(remark)) == "posting"


def test_a_closed_job_among_the_related_ones_closes_nothing():
    related = '<h2>Similar jobs</h2><div><a href="/j/2">Setter</a><p>This job has expired</p></div>'
    assert kind(job(after=related)) == "posting"


def test_a_shells_hidden_notice_closes_nothing():
    html = "<p hidden>We are sorry to say that this job is no longer available here.</p><script src=a.js></script>"
    assert kind(html) == "shell"


def test_a_missing_page_served_as_found():
    assert kind(page("<h1>Page not found</h1><script src=a.js></script>", "Skerrow")) == "closed"


@pytest.mark.parametrize(
    "html",
    [
        page(f"<h1>Open positions</h1>{CULTURE}<ul>{LINKS}</ul>", "Careers | Skerrow"),
        page(f"<h1>Technician Jobs in Leeds</h1>{CULTURE}<ul>{LINKS}</ul>", "Technician Jobs in Leeds"),
        page("".join(f"<h2>{role}</h2>{ADVERT.replace('h2', 'h3')}" for role in ROLES[:2]), "Careers"),
        page(
            "".join(f"<h3>{role}</h3><p>{INTRO}</p><a href='mailto:a@b.example'>Apply</a>" for role in ROLES), "Careers"
        ),
        page(f"<ul>{LINKS}</ul>", "Careers", json_ld([schema(title=role) for role in ROLES])),
        page(f"<ul>{LINKS}</ul>", "Careers", json_ld(schema())),
    ],
    ids=["links", "category", "in full", "in brief", "all marked up", "one marked up"],
)
def test_lists(html):
    assert kind(html, CAREERS) == "list"


def test_a_job_that_links_to_others_is_not_a_list():
    assert kind(job(after=f"<ul>{LINKS}</ul>")) == "posting"


@pytest.mark.parametrize(
    ("html", "path"),
    [
        (page(f"<h1>Shape what lasts</h1>{CULTURE}", "Careers | Skerrow"), ""),
        (page(f"<h1>Shape what lasts</h1>{CULTURE}", "Careers", json_ld(schema(title="Shape what lasts"))), ""),
        (page(f"<h1>Careers</h1><h2>Ada, Senior Engineer</h2>{CULTURE}", "Careers"), ""),
        (page(f"<h1>Production</h1>{CULTURE}", "Production | Skerrow Careers"), "/production"),
        (page(f"<h1>How to become a kiln technician</h1>{ADVERT}", "How to become a kiln technician"), "/advice/kilns"),
    ],
    ids=["landing", "marked up landing", "testimonial", "team", "article"],
)
def test_pages_about_working_are_not_jobs(html, path):
    assert kind(html, CAREERS + path) == "not_a_job"


def test_unrecognised_text_is_kept_for_a_model():
    text = "Tá duine á lorg againn chun na háitheanna a reáchtáil gach maidin i rith na bliana. " * 3
    reading = read_page(page(f"<h1>Teicneoir</h1><p>{text}</p>", "Skerrow"), "https://skerrow.example/a")
    assert (reading.kind, reading.posting.title, reading.posting.description) == ("not_a_job", None, None)
    assert reading.posting.page_text == f"Teicneoir\n{text.strip()}"


@pytest.mark.parametrize(
    "html",
    [
        '<div id="root"></div><script src="/app.js"></script>',
        page("<app-root>Loading…</app-root><script src=a.js></script>"),
        "<noscript>Please enable JavaScript to see this page.</noscript><script src=a.js></script>",
        page("<h1>{{ job.title }}</h1><p>{{ job.place }}</p><p>{{ job.text }}</p><script src=a.js></script>", "Jobs"),
    ],
)
def test_shells(html):
    assert kind(html) == "shell"


def test_a_bare_application_form_is_no_shell():
    form = f"<h1>Apply now</h1><form>{'<input>' * 4}<input type=file></form><script src=a.js></script>"
    assert kind(page(form)) == "not_a_job"


def test_a_hash_route_needs_the_browser_whatever_the_first_screen_shows():
    assert kind(page(f"<ul>{LINKS}</ul><script src=a.js></script>", "Careers"), f"{CAREERS}#/job/7") == "shell"


@pytest.mark.parametrize(
    "html",
    [
        page('<h1>Sign in</h1><form><input name="user"><input type="password"></form>', "Skerrow"),
        page('<form><input type="password"></form><script src=a.js></script>', "Anmelden"),
        page("<h1>Kiln Technician</h1><p>Please log in to view this job.</p>"),
    ],
)
def test_login_walls(html):
    assert kind(html) == "login"


def test_a_login_box_beside_a_job_is_no_wall():
    assert kind(job(after='<form><h2>Sign in</h2><input type="password"></form>')) == "posting"


@pytest.mark.parametrize(
    "html",
    [
        "<!DOCTYPE html><title>Just a moment...</title>",
        "<html><script>window._cf_chl_opt = {}</script></html>",
        "<HTML><TITLE>Access Denied</TITLE>Reference 18.2f</HTML>",
        '<html><script src="https://ct.captcha-delivery.com/c.js"></script></html>',
        "<html><h1>Please verify you are a human</h1></html>",
    ],
)
def test_challenges(html):
    assert is_challenge(html)
    assert kind(html) == "challenge"


@pytest.mark.parametrize(
    "body",
    [
        "",
        '{"title": "Just a moment", "text": "verify you are human"}',
        "<html><title>503 Service Unavailable</title></html>",
        '<div id="app"></div><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
        job(after="<form><p>Please confirm you are not a robot</p></form>"),
        job(title="Security Check Officer"),
    ],
    ids=["empty", "json", "outage", "bot script", "captcha in a form", "title"],
)
def test_not_challenges(body):
    assert not is_challenge(body)


def test_a_huge_page_is_read_only_for_its_json_ld():
    filler = "<i></i>" * 100_001
    assert read_page(job(after=filler), URL).reason == "the page is too large to be one job's"
    assert kind(job(after=filler, head=json_ld(schema()))) == "posting"


@pytest.mark.parametrize(
    "unit",
    [
        "<",
        "<script ",
        "<script>x={a:",
        " ",
        "<p>Location:</p>",
        "<h2>Similar jobs</h2>",
        "<i class=pin></i>a",
        "<td></td>",
        f"<div><p>{INTRO}</div>",
    ],
)
def test_ten_times_the_page_costs_about_ten_times_the_work(unit):
    def cost(count):
        html, start = job(after=unit * count), time.process_time()
        read_page(html, URL)
        return time.process_time() - start

    assert cost(4000) < 30 * cost(400) + 0.2


PARTS = st.sampled_from(
    [
        *(
            f"<{end}{tag}>"
            for tag in ("div", "p", "h1", "h2", "li", "table", "tr", "th", "td", "b", "form")
            for end in ("", "/")
        ),
        *(
            "<br>",
            "<a href='//['>",
            "</a>",
            "<i class='map-pin'>",
            "</i>",
            "<span hidden>",
            "<span class=salary>",
            "</span>",
        ),
        *(
            "Location",
            ":",
            "Leeds",
            "Kiln Technician",
            "Requirements",
            "Similar jobs",
            "Apply",
            " ",
            "|",
            INTRO,
            ADVERT,
        ),
    ]
)


@given(st.lists(PARTS, max_size=40).map("".join), st.sampled_from([URL, "", "http://[", "https://a.example/#/x"]))
def test_any_markup_gets_a_reading_and_a_posting_is_whole(html, url):
    reading = read_page(html, url)
    assert reading.reason
    assert reading.kind != "posting" or (reading.posting.title and reading.posting.description)


def test_search_results_with_one_job_opened_beside_them():
    html = page(f"<h1>Technician jobs in Leeds</h1><ul>{LINKS}</ul>{ADVERT}", "Technician jobs in Leeds")
    assert kind(html, "https://potjobs.example/jobs?q=technician") == "list"


def test_a_category_whose_name_holds_the_title_of_its_entries():
    entries = json_ld([schema(description="One"), schema(description="Two"), schema(title="Glaze Chemist")])
    assert kind(page("", "Kiln Technician jobs in Leeds", entries), CAREERS) == "list"


def test_a_staff_page_is_not_a_job():
    html = page(
        "<h2>Senior Engineer</h2><p>Ada is responsible for our kilns, and has a degree in ceramics.</p>",
        "Senior Engineer",
    )
    assert kind(html, "https://skerrow.example/team/ada") == "not_a_job"


def test_an_outage_is_named():
    assert read_page("<h1>Down for maintenance</h1>", URL).kind == "outage"
