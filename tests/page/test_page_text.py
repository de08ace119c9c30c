"""The title and the description, from pages without structured data."""

import pytest

from jobspiders.text.richtext import rich_text
from tests.page.webpages import (
    ADVERT,
    ADVERT_LINES,
    INTRO,
    NEEDS,
    PERKS,
    TASKS,
    job,
    lines_of,
    page,
    posting_of,
    section,
)

PITCH = "Our tiles have brightened the finest waterfronts of Europe for more than one hundred years. " * 3
OTHER_JOBS = "".join(
    f'<li><a href="/careers/glaze-chemist-{n}">Glaze Chemist {n}</a><p>{PITCH}</p></li>' for n in range(4)
)


def test_reads_a_plain_page():
    posting = posting_of(job())
    assert (posting.title, posting.company, posting.language) == ("Kiln Technician", "Skerrow", "en")
    assert (posting.source, posting.page_text, lines_of(posting)) == ("selector", None, ADVERT_LINES)


@pytest.mark.parametrize(
    "clutter",
    [
        f"<section><h2>Similar jobs</h2><ul>{OTHER_JOBS}</ul></section>",
        f"<h2>Ähnliche Jobs</h2><ul>{OTHER_JOBS}</ul>",
        f'<div id="cookie-notice"><p>{PITCH * 9}</p></div>',
        f'<div role="dialog"><p>{PITCH * 9}</p></div>',
        f"<aside><p>{PITCH}</p></aside>",
        f"<section><h2>Made to last</h2><p>{PITCH}</p></section>",
        "<form><label>Your name</label><input><p>We keep applications for twelve months, then delete them.</p></form>",
        '<a href="/apply">Apply now</a><div class="share"><a href="/s">Share this job</a></div>',
        "<ul><li><h3>Seniority level</h3>Entry level</li><li><h3>Industry</h3>Ceramics and glass making</li></ul>",
    ],
    ids=["related", "flat related", "cookies", "dialog", "aside", "marketing", "form", "buttons", "facts"],
)
def test_what_surrounds_the_advert_stays_out(clutter):
    assert lines_of(posting_of(job(after=clutter))) == ADVERT_LINES


@pytest.mark.parametrize(
    "wrapper",
    [
        "<section><div>{}</div></section>",
        '<div class="row"><div class="col">{}</div></div>',
        "<details>{}</details>",
        '<div class="tab" style="display: none">{}</div>',
        "<table><tr><td>{}</td></tr></table>",
    ],
)
def test_split_sections_stay_in(wrapper):
    parts = [section("Responsibilities", TASKS), section("Requirements", NEEDS), section("What we offer", PERKS)]
    html = page(f"<main><h1>Kiln Technician</h1><div><p>{INTRO}</p></div>{''.join(map(wrapper.format, parts))}</main>")
    assert lines_of(posting_of(html)) == [*ADVERT_LINES, "What we offer", *PERKS]


def test_a_section_under_an_unusual_heading_stays_between_known_ones():
    parts = [
        section("Responsibilities", TASKS),
        f"<h2>Feel the heat</h2><p>{PITCH}</p>",
        section("Requirements", NEEDS),
    ]
    html = page("<main><h1>Kiln Technician</h1>" + "".join(f"<section>{part}</section>" for part in parts) + "</main>")
    assert lines_of(posting_of(html))[3:6] == ["Feel the heat", PITCH.strip(), "Requirements"]


def test_words_of_the_pages_furniture_do_not_cut_the_advert():
    extra = [
        "Open positions: 2",
        "You will write our newsletter and share this with the night shift.",
        "Back to back shifts",
    ]
    advert = f"<p>{extra[0]}</p><p>{extra[1]}</p>{ADVERT}<ul><li>{extra[2]}</li></ul>"
    assert lines_of(posting_of(job(advert=advert))) == [*extra[:2], *ADVERT_LINES, extra[2]]


@pytest.mark.parametrize(
    "wrapper",
    [
        '<form id="aspnetForm">{}</form>',
        '<div class="layout-sidebar">{}</div>',
        '<div class="modal">{}</div>',
        "<div hidden>{}</div>",
    ],
)
def test_a_misleading_wrapper_does_not_hide_the_advert(wrapper):
    advert = f"{ADVERT}{section('Benefits', PERKS)}<p>You will report to the works manager, here since 1990.</p>"
    assert lines_of(posting_of(page(wrapper.format(f"<h1>Kiln Technician</h1>{advert}"))))[:7] == ADVERT_LINES


def test_formatting_is_kept_and_text_stays_text():
    advert = f'{ADVERT}<p>Read <a href="/handbook">the handbook</a>: <b>all</b> kilns run at &lt;1300 &amp; stay.</p>'
    markdown = rich_text(posting_of(job(advert=advert)).description, "https://www.skerrow.example").markdown
    assert "## Responsibilities" in markdown
    assert f"- {TASKS[0]}" in markdown
    assert "[the handbook](https://www.skerrow.example/handbook): **all** kilns" in markdown
    assert "1300 &" in markdown


def test_a_tables_empty_cells_keep_their_place():
    table = "<table><tr><th></th><th>Days</th></tr><tr><td>Early</td><td>Monday</td></tr></table>"
    advert = f"<p>{INTRO}</p>{table}{ADVERT}"
    assert "<tr><td></td><th>Days</th></tr>" in posting_of(job(advert=advert)).description


def test_typed_line_breaks_are_kept():
    typed = "\n".join(ADVERT_LINES)
    assert lines_of(posting_of(job(advert=f'<p class="whitespace-pre-line">{typed}</p>'))) == ADVERT_LINES


def test_a_copy_for_small_screens_is_read_once():
    assert lines_of(posting_of(job(advert=f"<div>{ADVERT}</div><div>{ADVERT}</div>"))) == ADVERT_LINES


@pytest.mark.parametrize(
    "before",
    ["<div>" * 3000, "<font><b>" * 900, "</body></html>", "\x00\x0b&#1;"],
    ids=["deep", "unclosed", "early end", "controls"],
)
def test_broken_markup_loses_no_text(before):
    lines = lines_of(posting_of(page(f"<h1>Kiln Technician</h1>{before}{ADVERT}".replace("<b>", "<span>"))))
    assert lines == ADVERT_LINES


@pytest.mark.parametrize(
    ("name", "header", "expected"),
    [
        ("Careers", "<h1>Skerrow</h1><h2>Kiln Technician</h2>", "Kiln Technician"),
        ("Skerrow | Kiln Setter", "<h1>Join our team</h1><div>Kiln Setter</div>", "Kiln Setter"),
        ("Setter - Night Shift - Skerrow", "<h1>Setter - Night Shift</h1>", "Setter - Night Shift"),
        ("Job Application for Kiln Technician at Skerrow", "", "Kiln Technician"),
        ("Skerrow", "<h1>Kiln Technician <span>New</span></h1>", "Kiln Technician"),
        ("Skerrow", "<h1>Kiln Technician | Skerrow Tiles Ltd</h1>", "Kiln Technician"),
        ("Portal", "<h1>Job details</h1><p><b>Job title:</b> Setter</p>", "Setter"),
        ("Portal", '<h1>Vacancies</h1><div class="jobTitle">Setter</div>', "Setter"),
        (
            "Portal",
            "<table><tr><td>Kiln Technician</td></tr><tr><td>Req ID</td><td>77</td></tr></table>",
            "Kiln Technician",
        ),
        ("Benefits Manager | Skerrow", "<h1>Benefits Manager</h1>", "Benefits Manager"),
        ("Skerrow", "<h1>Ofen\xadtechniker (m/w/d)</h1>", "Ofentechniker (m/w/d)"),
    ],
)
def test_the_title_is_the_jobs_and_not_the_sites(name, header, expected):
    assert posting_of(page(f"{header}<div>{ADVERT}</div>", name), "https://skerrow.example/careers/7").title == expected


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "Dental Assistant",
            "We are looking for a part-time assistant for our practice. To apply, send your CV to the front desk.",
        ),
        (
            "Bäcker (m/w/d)",
            "Zur Verstärkung unserer Backstube suchen wir ab sofort einen Bäcker in Vollzeit. Bewerbung per Post.",
        ),
        (
            "Vendeur H/F",
            "Nous recherchons un vendeur en CDI pour notre boutique. Vous avez une première expérience de la vente.",
        ),
        ("窑炉工程师", "负责窑炉的日常运行与维护，熟悉燃气设备，三年以上工作经验，大专以上学历。"),
    ],
)
def test_a_short_advert_is_still_one(title, text):
    posting = posting_of(page(f"<h1>{title}</h1><p>{text}</p>", title), "https://skerrow.example/jobs/a")
    assert (posting.title, lines_of(posting)) == (title, [text])


def test_a_page_builders_blocks_are_joined_and_its_closing_pitch_is_not():
    parts = [
        f"<p>{INTRO}</p>",
        "<h2>Responsibilities</h2>",
        section("", TASKS),
        "<h2>Requirements</h2>",
        section("", NEEDS),
    ]
    blocks = "".join(f'<section class="widget"><div>{part}</div></section>' for part in parts)
    pitch = f'<section class="cta"><h2>Ready for tiles?</h2><p>{PITCH}</p></section>'
    assert lines_of(posting_of(page(f"<main><h1>Kiln Technician</h1>{blocks}{pitch}</main>"))) == ADVERT_LINES


def test_an_editor_that_gives_each_line_a_block():
    rows = [*ADVERT_LINES, "Perks", "Free lunch", "Bike scheme"]
    blocks = "".join(f'<div class="row"><div>{row}</div></div>' for row in rows)
    assert lines_of(posting_of(page(f"<h1>Kiln Technician</h1><div>{blocks}</div>"))) == rows


def test_an_accordions_closed_panels_are_read():
    panels = "".join(
        f"<div><button>{heading}</button><div hidden>{section('', items)}</div></div>"
        for heading, items in (("Responsibilities", TASKS), ("Requirements", NEEDS))
    )
    assert lines_of(posting_of(job(advert=f"<p>{INTRO}</p>{panels}"))) == ADVERT_LINES


def test_a_long_preamble_is_not_the_advert():
    html = page(f"<div><p>{PITCH * 20}</p></div><div><h1>Kiln Technician</h1><div>{ADVERT}</div></div>")
    assert lines_of(posting_of(html)) == ADVERT_LINES


def test_an_address_that_cloudflare_scrambled_is_read_as_a_browser_shows_it():
    digits = bytes([7, *(byte ^ 7 for byte in b"kilns@skerrow.example")]).hex()
    link = f'<a href="/cdn-cgi/l/email-protection" data-cfemail="{digits}">[email&#160;protected]</a>'
    posting = posting_of(job(advert=f"{ADVERT}<p>Send your letter and two references to {link} by the end of May.</p>"))
    assert "references to kilns@skerrow.example by" in lines_of(posting)[-1]
