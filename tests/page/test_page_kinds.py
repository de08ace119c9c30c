"""Pages that look like something that they are not, and parts that look like the advert's."""

import pytest

from jobspiders.fields.employment import stated_employment_type
from jobspiders.page.reading import read_page
from tests.page.webpages import (
    ADVERT,
    ADVERT_LINES,
    INTRO,
    NEEDS,
    TASKS,
    URL,
    job,
    json_ld,
    lines_of,
    page,
    posting_of,
    schema,
    section,
)

SITE = "https://www.skerrow.example"


@pytest.mark.parametrize(
    "notice",
    [
        "We are no longer recruiting for this position.",
        "The deadline for this vacancy has passed.",
        "Applications for this job are now closed.",
        "You can no longer apply for this job.",
        "Status: Closed",
        "Cette offre a été retirée.",
        "Esta vaga não está mais aceitando candidaturas",
    ],
)
def test_notices_that_close(notice):
    assert read_page(job(f"<p>{notice}</p>"), URL).kind == "closed"


@pytest.mark.parametrize(
    "remark",
    [
        "Our last vacancy has been filled, and this is a new post.",
        "We are no longer accepting applications on paper.",
        "Status: Open",
        "Average salary for this role: £31,000. See how to become a potter.",
    ],
)
def test_remarks_that_do_not(remark):
    posting_of(job(f"<p>{remark}</p>"))


def test_a_flag_in_the_title_closes():
    assert read_page(job().replace("Kiln Technician", "[CLOSED] Kiln Technician"), URL).kind == "closed"


@pytest.mark.parametrize(
    ("path", "title", "body"),
    [
        (
            "/resources/potter",
            "Kiln Technician",
            f"<p>Adapt this job description template to your own works.</p>{ADVERT}",
        ),
        ("/job-profiles/potter", "Kiln Technician", section("How to become one", NEEDS) + ADVERT),
        ("/study/kilns", "Kiln Technician", section("Entry requirements", NEEDS) + section("You will study", TASKS)),
        (
            "/careers/thanks",
            "Kiln Technician",
            "<p>Thank you for applying. We write to all candidates within two weeks.</p>",
        ),
        (
            "/careers/form",
            "Kiln Technician",
            "<p>Please complete the form below, and attach your CV and cover letter.</p>",
        ),
        ("/cv", "Kiln Technician", f"<p>I have ten years of experience, and I love the heat of a kiln.</p>{ADVERT}"),
        (
            "/2026/new",
            "Skerrow welcomes new Director",
            "<p>In the role, Sam will be responsible for all of our kilns.</p>",
        ),
    ],
)
def test_lookalikes_are_no_jobs(path, title, body):
    html = page(f"<main><h1>{title}</h1><div>{body}</div></main>", title=title)
    assert read_page(html, SITE + path).kind == "not_a_job"


def test_a_teams_page_is_no_job():
    html = page(f"<h1>Making at Skerrow</h1><p>{INTRO}</p>{section('What you will do', TASKS)}", title="Works careers")
    assert read_page(html, f"{SITE}/careers/works").kind == "not_a_job"


def test_two_cards_with_facts_are_a_list():
    cards = "".join(f"<div><h3>{role}</h3><p>Location: Leeds</p><p>{INTRO}</p></div>" for role in ("Cook", "Driver"))
    assert read_page(page(cards, title="Vacancies"), f"{SITE}/vacancies").kind == "list"


def test_pay_under_the_title_marks_an_advert_with_unknown_headings():
    body = "".join(section(heading, ["Rydych chi'n llwytho'r odynau bob bore o'r wythnos"]) for heading in "AB")
    html = page(f"<main><h1>Taniwr Odyn</h1><p>£24,000 - £26,000</p>{body}<a href='/a'>Apply</a></main>", "Taniwr Odyn")
    assert posting_of(html).title == "Taniwr Odyn"


def test_a_title_in_no_heading_beats_the_sites_slogan():
    advert = ADVERT.replace("h2>", "div>").replace(INTRO, "Skerrow fires tiles for harbours, piers and lighthouses.")
    body = f"<div><a href='/careers'>All roles</a><div class='text-4xl'>Glaze Whisperer</div>{advert}</div>"
    assert (
        posting_of(page(body, "Skerrow | Tiles that last"), f"{SITE}/careers/glaze-whisperer").title
        == "Glaze Whisperer"
    )


def test_markup_of_another_job_yields_to_the_page():
    other = schema(title="Night Driver", description="<p>Drive our lorries from one depot to the next at night.</p>")
    assert posting_of(job(head=json_ld(other))).title == "Kiln Technician"


def test_a_marked_up_title_loses_the_sites_name():
    stated = schema(title="Kiln Technician - Leeds - Skerrow Careers", hiringOrganization="Skerrow")
    assert posting_of(job(head=json_ld(stated))).title == "Kiln Technician"


@pytest.mark.parametrize(
    "other",
    [
        f"<div class='author-bio'><p>{'Jo writes about tiles. ' * 4}</p></div>",
        f"<div><h2>Apply here</h2><label>Name</label><label>CV</label><p>{'We keep your data. ' * 4}</p></div>",
    ],
)
def test_other_matter_inside_the_adverts_element_stays_out(other):
    assert lines_of(posting_of(job(advert=ADVERT + other))) == ADVERT_LINES


def test_a_short_closed_tab_stays_in():
    tab = "<div class='tab-pane' hidden><ul><li>A head for heights and heat</li></ul></div>"
    assert lines_of(posting_of(job(advert=ADVERT + tab)))[-1] == "A head for heights and heat"


def test_a_tables_last_section_stays_in():
    rows = {"Duties": INTRO, "Skills": NEEDS[0] + " and ovens", "Location": "Leeds", "Benefits": "Lunch"}
    table = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>" for name, value in rows.items())
    assert "Lunch" in posting_of(job(advert=f"<table>{table}</table>")).description


@pytest.mark.parametrize("tags", ["Permanent · Part time", "in Teilzeit (30 Wochenstunden), unbefristet"])
def test_a_permanent_job_may_be_part_time(tags):
    assert stated_employment_type(posting_of(job(f"<p>{tags}</p>")).employment_type) == "part_time"


@pytest.mark.parametrize(
    "header",
    [
        "<p class='date-posted'><time datetime='2026-03-04'>Posted 2 months ago</time></p>",
        "<p>No. 77 - Posted on 4 March 2026</p>",
    ],
)
def test_posting_dates(header):
    assert posting_of(job(header)).posted_at == "2026-03-04"


@pytest.mark.parametrize(
    "html",
    [
        job("<p>Leeds, UK</p>", "<div><h4>Head office</h4><p>Location: London</p></div>"),
        job("<p>Tiles of London</p><p>Leeds, UK</p>"),
        page(f"<article><h1>Kiln Technician</h1>{ADVERT}<footer>Location: Leeds, UK</footer></article>"),
    ],
)
def test_the_place_is_the_jobs_own(html):
    assert [place.text for place in posting_of(html).places] == ["Leeds, UK"]


@pytest.mark.parametrize("place", ["New York, NY", "State College, PA", "10115 Berlin", "📍 London"])
def test_a_place_under_the_title_needs_no_label(place):
    assert [each.text for each in posting_of(job(f"<p>{place}</p>")).places] == [place.removeprefix("📍 ")]


def test_a_sentence_that_the_title_finishes_stays_in():
    opening = "Our works on the quay in Bristol is now looking for a"
    assert lines_of(posting_of(page(f"<div><p>{opening}</p><h2>Kiln Technician</h2>{ADVERT}</div>")))[0] == opening


def test_a_reference_number_is_no_employer():
    html = page(f"<h1>Vacancy 2026/187</h1><div><h2>Potter</h2>{ADVERT}</div>", title="Vacancy 2026/187")
    assert posting_of(html).company != "2026/187"


def test_employers_known_by_a_logo_or_as_a_public_body():
    logo = "<img class='company_logo' alt='Marlow Feeds' src='/l.png'><p><strong>Marlow Feeds</strong></p>"
    assert posting_of(job(logo), "https://board.example/job/1").company == "Marlow Feeds"
    school = job(title="Kiln Technician | Skerrow School", advert=ADVERT.replace("our kilns", "the school kilns"))
    assert posting_of(school, f"{SITE}/vacancies/1").company == "Skerrow School"
    town = job(title="Kiln Technician | Norrviks kommun")
    assert posting_of(town, "https://www.norrvik.example/jobb/1").company == "Norrviks kommun"
