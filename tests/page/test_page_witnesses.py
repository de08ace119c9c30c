"""The layout, a second reader and the markup, each checked against the others; and the doubts that are left."""

import subprocess
import sys

import pytest

from jobspiders.items import Pay, Place
from jobspiders.page.reading import read_page
from tests.page.webpages import (
    ADVERT,
    ADVERT_LINES,
    INTRO,
    NEEDS,
    PERKS,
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

PITCH = "Our tiles have brightened the finest waterfronts of Europe for more than one hundred years. "
WELSH = {
    "Y gwaith": ["Llwytho a dadlwytho'r tair odyn nwy bob bore", "Cofnodi pob taniad yn llyfr y gweithdy"],
    "Amdanoch chi": ["Dwy flynedd o brofiad gyda ffwrneisi diwydiannol", "Trwydded gyfredol i yrru wagen fforch godi"],
}
WELSH_ADVERT = "".join(section(heading, items) for heading, items in WELSH.items())


def salary(low, high):
    return {"currency": "GBP", "value": {"minValue": low, "maxValue": high, "unitText": "YEAR"}}


def marked_up(header="", advert=ADVERT, **properties):
    return posting_of(job(header, advert=advert, head=json_ld(schema(**properties))))


def test_strong_evidence_leaves_no_doubt_and_loads_no_second_reader():
    html = job(after=f"<aside>{PITCH * 3}</aside>", head=json_ld(schema(hiringOrganization="Skerrow")))
    assert (posting_of(html).doubts, posting_of(html).page_text) == ({}, None)
    code = (
        f"import sys, jobspiders.page.reading as p; p.read_page({html!r}, {URL!r}); print('trafilatura' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_a_section_under_an_unknown_heading_is_kept_when_the_second_reader_has_it():
    more = f"<section>{section('Round the kiln', PERKS)}</section>"
    html = page(f"<main><article><div><h1>Kiln Technician</h1><div>{ADVERT}</div></div>{more}</article></main>")
    assert lines_of(posting_of(html)) == [*ADVERT_LINES, "Round the kiln", *PERKS]


def test_an_advert_in_a_side_column_is_taken_back():
    advert = f"<p>{'Mae ein gweithdy ar y cei yn tanio teils ar gyfer harbyrau a goleudai. ' * 6}</p>{WELSH_ADVERT}"
    html = page(f"<h2>Taniwr Odyn</h2><div class='grid-aside'>{advert}</div>", "Taniwr Odyn", lang="cy")
    assert lines_of(posting_of(html, "https://skerrow.example/swyddi/taniwr-odyn"))[-2:] == WELSH["Amdanoch chi"]


@pytest.mark.parametrize(
    "rest",
    [
        f"<div><a href='/apply'>Apply now</a></div><div><h3>Made to last</h3><p>{PITCH}</p></div>",
        f"<h2>Similar jobs</h2><a href='/j/2'>Setter</a><h1>About us</h1><p>{PITCH * 2}</p>",
        f"<div><h3>Your privacy</h3><p>This site uses cookies to count its visitors. {PITCH}</p></div>",
    ],
    ids=["after the button", "after other jobs", "small print"],
)
def test_the_sites_own_text_in_the_adverts_element_stays_out(rest):
    assert lines_of(posting_of(job(advert=ADVERT + rest))) == ADVERT_LINES


def test_a_counter_of_applicants_and_an_empty_templates_label_stay_out():
    counter = "<div class='Alert'>You have a good chance! Fewer than five people have answered so far.</div>"
    assert lines_of(posting_of(job(counter, advert=f"{ADVERT}<p>Footer</p>"))) == ADVERT_LINES


def test_sentences_set_in_heading_tags_are_paragraphs():
    advert = ADVERT.replace("<ul>", "").replace("</li>", ".</h4>").replace("<li>", "<h4>").replace("</ul>", "")
    posting = posting_of(job(advert=advert))
    assert f"<p>{NEEDS[1]}.</p>" in posting.description


def test_requirements_in_a_column_beside_the_advert_are_kept():
    html = job(
        advert=f"<p>{INTRO}</p>{section('Responsibilities', TASKS)}",
        after=f"<aside>{section('Requirements', NEEDS)}</aside>",
    )
    assert lines_of(posting_of(html)) == ADVERT_LINES


def test_readers_that_disagree_leave_a_doubt_and_the_page_for_a_model():
    rest = f"<a href='/a'>Apply</a><section><p>{PITCH * 4}</p></section>"
    html = page(f"<article><h1>Kiln Technician</h1><div>{ADVERT}</div>{rest}</article>")
    posting = posting_of(html)
    assert (lines_of(posting), list(posting.doubts)) == (ADVERT_LINES, ["description_text"])
    assert PITCH in posting.page_text


def test_a_section_that_the_markup_leaves_out_is_added():
    posting = marked_up(advert=ADVERT + section("Benefits", [*PERKS, "A share of the profit at the end of the year"]))
    assert (lines_of(posting)[7:10], posting.source_of("description")) == (["Benefits", *PERKS], "selector")


def test_markup_that_took_in_a_script_yields_to_the_page():
    assert lines_of(marked_up(description=f"{ADVERT} $(document).ready(function () {{ show() }})")) == ADVERT_LINES


def test_a_boards_call_to_apply_is_cut_from_the_markup_and_the_employers_is_not():
    call = "<p>Apply now and fire tiles at Skerrow</p>"
    assert lines_of(marked_up(description=ADVERT + call)) == ADVERT_LINES
    assert lines_of(marked_up(advert=ADVERT + call, description=ADVERT + call))[-1].startswith("Apply now")


@pytest.mark.parametrize(
    ("header", "marked", "expected", "is_doubted"),
    [
        ("<p>£30k - £35k</p>", salary(30000, 35000), [Pay(30000, 35000, "GBP", "YEAR")], False),
        ("", salary(1, 1000000), [], False),
        ("<p>Salary: Competitive</p>", salary(20000, 90000), [], False),
        ("<p>Salary: £31,000</p>", salary(20000, 90000), [Pay(text="Salary: £31,000")], True),
        ("", salary(20000, 90000), [Pay(20000, 90000, "GBP", "YEAR", is_rough=True)], True),
    ],
    ids=["shown", "placeholder", "withheld", "contradicted", "not shown"],
)
def test_marked_up_pay_is_checked_against_the_page(header, marked, expected, is_doubted):
    posting = marked_up(header, baseSalary=marked)
    assert (posting.pay, "salary" in posting.doubts) == (expected, is_doubted)


@pytest.mark.parametrize(
    ("shown", "expected", "is_doubted"),
    [
        ("Bristol", Place(city="Bristol", country="GB"), False),
        ("Lyon, France", Place(text="Lyon, France"), True),
        ("Bath", Place(city="Bristol", country="GB"), True),
    ],
    ids=["agreed", "head office", "nearby"],
)
def test_a_marked_up_place_is_checked_against_the_page(shown, expected, is_doubted):
    office = {"address": {"addressLocality": "Bristol", "addressCountry": "GB"}}
    posting = marked_up(f"<p>Location: {shown}</p>", jobLocation=office)
    assert (posting.places, "locations" in posting.doubts) == ([expected], is_doubted)


def test_full_time_in_markup_yields_to_what_the_page_says():
    posting = marked_up("<p>Job type: Part-time</p>", employmentType="FULL_TIME")
    assert (posting.employment_type, list(posting.doubts)) == ("Part-time", ["employment_type"])


def test_an_advert_in_an_unknown_language_passes_by_its_shape_with_a_doubt():
    html = page(f"<main><h1>Taniwr Odyn</h1>{WELSH_ADVERT}</main>", "Taniwr Odyn | Skerrow", lang="cy")
    posting = posting_of(html, "https://skerrow.example/swyddi/taniwr-odyn")
    assert (posting.title, "id" in posting.doubts) == ("Taniwr Odyn", True)
    assert read_page(html, "https://skerrow.example/ryseitiau/taniwr-odyn").kind == "not_a_job"
    assert read_page(html, "https://skerrow.example/careers").kind == "not_a_job"


def test_heading_name_and_address_that_agree_need_no_wording():
    text = (
        "Early starts and hot days, with a small crew on the quay. Come in on any weekday and ask for the works office."
    )
    assert lines_of(posting_of(job(advert=f"<p>{text}</p>"))) == [text]
    waiting = job(advert=f"<p>{text}</p><div id='app'></div><script src='a.js'></script>")
    assert read_page(waiting, URL).kind == "shell"


INVITATION = "<p>We are looking for candidates who love clay. You will find a fair salary, and training is paid.</p>"


@pytest.mark.parametrize(
    ("path", "title", "body"),
    [
        ("/diversity-and-inclusion", "Diversity and inclusion", INVITATION * 2),
        ("/join-us", "Make things that last", INVITATION + section("Who we are looking for", NEEDS)),
        ("/potter", "Potter", "<p>We have no open positions at present.</p>" + INVITATION),
        ("", "Careers", f"<h2>Potter</h2>{INVITATION}{section('Skills', NEEDS)}<h2>Senior Engineer</h2><p>{PITCH}</p>"),
        ("/potter/form", "Kiln Technician", f"<p>{INTRO}</p><form>{'<input>' * 5}<input type='file'></form>"),
    ],
    ids=["topic", "slogan", "no openings", "several", "form"],
)
def test_other_pages_of_a_careers_site_are_no_jobs(path, title, body):
    html = page(f"<main><h1>{title}</h1><div>{body}</div></main>", f"{title} | Skerrow")
    assert read_page(html, f"https://www.skerrow.example/careers{path}").kind in ("not_a_job", "list")


def test_values_are_known_without_their_labels():
    posting = posting_of(job("<p>Lleoliad: Leeds, UK</p><p>Oriau: Part-time</p><p>Gender: Male</p>"))
    assert (posting.places, posting.employment_type) == ([Place(text="Leeds, UK")], "Part-time")
    box = "<div><div>Leeds, UK</div><div>Full time</div><div>Firing</div></div>"
    posting = posting_of(job(after=box))
    assert (posting.places, posting.employment_type) == ([Place(text="Leeds, UK")], "Full time")


@pytest.mark.parametrize(
    ("header", "name", "expected"),
    [
        ("<h1>Senior Kiln<br>Technician</h1>", "Senior Kiln Technician", "Senior Kiln Technician"),
        ("<h1>Hysbyseb: Kiln Technician</h1>", "Kiln Technician", "Kiln Technician"),
    ],
)
def test_the_pages_name_says_how_much_of_the_heading_is_the_title(header, name, expected):
    posting = posting_of(page(f"{header}<div>{ADVERT}</div>", name), "https://skerrow.example/careers/7")
    assert (posting.title, "title" in posting.doubts) == (expected, False)


def test_a_title_that_nothing_confirms_is_doubted():
    assert "title" in posting_of(page(f"<h2>Glaze Whisperer</h2><div>{ADVERT}</div>", "Careers"), f"{URL}-7/8").doubts


@pytest.mark.parametrize(
    ("host", "opening", "expected", "is_doubted"),
    [
        (
            "marlowfeeds.potjobs.example",
            "Come and help Marlow Feeds to fire the troughs that it sells.",
            "Marlow Feeds",
            False,
        ),
        ("potjobs.example", "Brindle Works is a maker of tiles, and Brindle Works is growing.", "Brindle Works", True),
        ("potjobs.example", "This is a job that Potjobs found for you, in a works by the sea.", None, False),
    ],
)
def test_the_employer_by_the_adverts_own_words(host, opening, expected, is_doubted):
    advert = f"<p>{opening}</p><h3>You'll love Potjobs because...</h3>{ADVERT.replace('Skerrow', 'It')}"
    posting = posting_of(job(advert=advert, title="Kiln Technician"), f"https://{host}/jobs/77123")
    assert (posting.company, "company" in posting.doubts) == (expected, is_doubted)


def test_a_logos_address_that_was_escaped_twice_works():
    logo = "https://cdn.example/l.png?e=1&amp;t=2"
    assert marked_up(hiringOrganization={"name": "Skerrow", "logo": logo}).company_logo.endswith("e=1&t=2")
