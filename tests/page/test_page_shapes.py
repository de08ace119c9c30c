"""Layouts of boards, universities and site builders, each reduced to the shape that matters."""

import pytest

from jobspiders.fields.rules import finished_record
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
    lines_of,
    page,
    posting_of,
    section,
)

BOARD = "https://www.jobharbour.example/job/48213"
STORY = (
    "Our works has stood on the quay for ninety years, and its three kilns fire the tiles for most of the harbours on "
    "this coast, as well as for a good many abroad."
)
LONG_ADVERT = f"<p>{STORY}</p>{ADVERT}"


def record_of(html, url=URL):
    return finished_record(posting_of(html, url))


def cities(record):
    return [place["city"] for place in record.locations]


def table(*rows):
    return f"<table>{''.join(f'<tr><th>{label}</th><td>{value}</td></tr>' for label, value in rows)}</table>"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (table(("Work Location City", "Boulder")), ["Boulder"]),
        (table(("Interview Location", "Boulder")), []),
        ("<table><tr><td>Country / City</td><td>:</td><td>Lisbon</td></tr></table>", ["Lisbon"]),
        ("<h5>Location</h5><div>1 vacancy in the following location:</div><div>Sacramento</div>", ["Sacramento"]),
        ("<p>Location – Toronto</p>", ["Toronto"]),
        ("<p>Workplace: Burnaby, BC</p>", ["Burnaby"]),
        ("<h4>Kilns / Stockholm / Full-time</h4>", ["Stockholm"]),
        ("<p><span>London</span> <span>Berlin</span> <span>Full-time</span></p>", ["London", "Berlin"]),
        ("<p>Bristol Castings</p><p>40 Cypress St, Tampa, FL 33602</p>", ["Tampa"]),
        ("<p>Arlington, VA, United States of America</p>", ["Arlington"]),
        ("<p>Part-time, based in Burlington, VT</p>", ["Burlington"]),
        ("<p>Ulm</p><p>Full-time</p>", ["Ulm"]),
        ("<p>May 2, 2025</p>", []),
        ("<p>Tools: C#, Rust, Python</p>", []),
    ],
)
def test_places(header, expected):
    assert cities(record_of(job(header))) == expected


def test_the_town_by_the_title_beats_a_label_below_the_advert():
    posting = posting_of(job("<p>Karachi</p>", "<aside><p>Founded: 1999</p><p>Location: Dubai</p></aside>"))
    assert cities(finished_record(posting)) == ["Karachi"]
    assert "locations" in posting.doubts


def test_a_sites_country_does_not_turn_a_foreign_town_into_a_district():
    record = record_of(job("<p>Lieu : Luxembourg-Ville</p>"), "https://skerrow.fr/offres/kiln-technician")
    assert cities(record) == ["Luxembourg"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (table(("Minimum Salary", "£30,000"), ("Maximum Salary", "£34,000")), (30000, 34000)),
        (table(("Target Pay Range", "£30,000 - £34,000")), (30000, 34000)),
        ("<div><h3>Package</h3><p>£30,000 - £34,000</p></div>", (30000, 34000)),
        ("<p>Up to £34,000</p>", (None, 34000)),
        ("<p>от 80 000 до 120 000 ₽ за месяц</p>", (80000, 120000)),
    ],
)
def test_pay(header, expected):
    salary = record_of(job(header)).salary
    assert (salary["min"], salary["max"]) == expected


@pytest.mark.parametrize(
    "header",
    [
        table(("Job Posting Date", "14 February 2025")),
        "<p>Erschienen: 14.02.2025</p>",
        "<p>Mis en ligne le 14 février 2025</p>",
        '<p>Posted <time datetime="2025-02-14">Feb 14</time></p>',
    ],
)
def test_day_of_posting(header):
    assert record_of(job(header)).posted_at.startswith("2025-02-14")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("<p>Remote job: Yes</p>", "remote"),
        ("<p>Remote job: No</p>", None),
        ("<p>Remote (US or Canada), full-time</p>", "remote"),
        ("<p>Anywhere in the World</p>", "remote"),
        ("<h2>Overview</h2><div>On Site</div><div>Contract - W2</div><div>Kilns</div>", "onsite"),
    ],
)
def test_workplace(header, expected):
    assert record_of(job(header)).workplace == expected


@pytest.mark.parametrize(
    ("header", "title"),
    [
        ('<p>by <a href="/cmp/marlow">Marlow Feeds</a> in <a href="/c/7">Trades</a></p>', "Kiln Technician"),
        ("<p>Marlow Feeds - Leeds</p>", "Empleo de Kiln Technician en Marlow Feeds"),
        ('<img src="7.png" alt="Marlow Feeds"><p>Full time</p><p>Leeds</p><p>Marlow Feeds</p>', "Kiln Technician"),
        ("<p>Marlow Feeds</p>", "Kiln Technician"),
        ("<p>Organisation/Company: Marlow Feeds</p>", "Kiln Technician"),
        ("<p>Marlow Feeds</p><p>Company - Private</p>", "Kiln Technician"),
    ],
)
def test_the_employer_on_a_board(header, title):
    assert posting_of(job(header, title=title), BOARD).company == "Marlow Feeds"


def test_an_employers_name_may_end_like_a_trade():
    html = job(title="Kiln Technician | Brenner Haustechnik")
    assert posting_of(html, "https://brenner-haustechnik.example/karriere/7").company == "Brenner Haustechnik"


@pytest.mark.parametrize(
    "after",
    [
        "<div><p>We value your feedback on the role that our adverts play, so please write to us.</p></div>",
        f"<div>{section('Harbour facts', ['Ships of every flag call here', 'The tide runs at six knots'])}</div>",
        "<div><h2>Don't see a role that fits?</h2><p>We are looking for more people, so send your CV.</p></div>",
    ],
)
def test_the_advert_ends_with_its_own_element(after):
    assert lines_of(posting_of(job(after=after, advert=LONG_ADVERT))) == [STORY, *ADVERT_LINES]


def test_a_further_section_may_follow_the_adverts_own_element():
    posting = posting_of(job(after=f"<section>{section('Benefits', PERKS)}</section>", advert=LONG_ADVERT))
    assert lines_of(posting)[-3:] == ["Benefits", *PERKS]


def test_a_sites_aside_is_left_out():
    advert = ADVERT.replace("<h2>", "<p>Please accept marketing cookies to watch this video.</p><h2>", 1)
    assert lines_of(posting_of(job(advert=advert))) == ADVERT_LINES


def test_sections_under_unknown_headings_go_on_across_the_page():
    more = section("In the heat of things", [*TASKS, *NEEDS])
    body = f"<h1>Kiln Technician</h1><div><p>{STORY}</p><p>{INTRO}</p></div><section>{more}</section>"
    assert lines_of(posting_of(page(body)))[-1] == NEEDS[-1]


def test_a_sentence_that_the_title_finishes_is_the_adverts():
    lead = "To strengthen the team at our works in Leeds we are looking for a"
    body = f"<div><p>{lead}</p><h2>Kiln Technician</h2></div><div>{ADVERT}</div>"
    assert lines_of(posting_of(page(body)))[0] == lead


def test_the_word_job_is_no_part_of_a_title():
    html = page(f"<h1>Kiln Technician Job</h1>{ADVERT}", title="Kiln Technician Job in Leeds")
    assert posting_of(html).title == "Kiln Technician"


def test_a_page_with_no_address_is_read():
    assert posting_of(job(title="Kiln Technician"), "").title == "Kiln Technician"


def test_a_heading_that_announces_the_job_beats_the_sites_name():
    html = page(f"<h1>Kline Lab</h1><h2>Open position: Kiln Technician</h2>{ADVERT}", title="Kline Lab")
    assert posting_of(html, "https://wexcombe.example/~kline/open.html").title == "Kiln Technician"


def test_an_address_may_confirm_a_job_where_every_page_has_the_same_name():
    text = "Vegna aukinna verkefna leitum við nú að sérfræðingi sem sér um ofnana okkar alla daga vikunnar."
    html = page(
        f"<h1>Sérfræðingur í ofnum</h1><p>{text}</p><p>Umsóknir berist á starf@skerrow.example sem fyrst.</p>",
        title="Skerrow",
    )
    assert posting_of(html, "https://skerrow.example/jobs/serfraedingur-i-ofnum/").title == "Sérfræðingur í ofnum"


@pytest.mark.parametrize(
    ("path", "heading", "rest"),
    [
        ("teams/kilns", "Kiln Technician", f'{ADVERT}<a href="/search">See open roles</a>'),
        ("hire-technician", "Hire a Kiln Technician", ADVERT),
        ("about/jane-doe", "Jane Doe", section("Responsibilities", TASKS) + section("Qualifications", NEEDS)),
        ("careers/kiln-technician", "Kiln Technician", f"<span>No longer available</span>{ADVERT}"),
        ("2025/jane-doe", "Jane Doe named Chief Engineer", ADVERT),
        ("careers/kiln-technician", "Kiln Technician", f"<p><b>We've found someone for this role.</b></p>{ADVERT}"),
    ],
)
def test_pages_that_only_read_like_an_open_job(path, heading, rest):
    html = page(f"<main><h1>{heading}</h1>{rest}</main>", title=f"{heading} | Skerrow")
    assert read_page(html, f"https://www.skerrow.example/{path}").kind != "posting"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("<p>Full Time in Leeds</p>", "full_time"),
        ("<p>Location: Leeds, Job type: Part time</p>", "part_time"),
        ("<p>24 hours per week</p><p>Base: Leeds</p>", "part_time"),
        ("<p>Full time: Yes</p><p>Address: 4 Quay Lane, Leeds LS1 4AB</p>", "full_time"),
    ],
)
def test_hours_and_place_together(header, expected):
    record = record_of(job(header))
    assert (record.employment_type, cities(record)) == (expected, ["Leeds"])


def test_a_long_name_is_still_a_place():
    assert cities(record_of(job("<p>Ho Chi Minh City, Vietnam</p>"))) == ["Ho Chi Minh City"]


@pytest.mark.parametrize(
    "header",
    [
        "<div>£4,000</div><div>-</div><div>£5,000</div><div>/ month</div>",
        "<p>Salary</p><p>Grade 7</p><p>£4,000 - £5,000 a month</p>",
        "<p><span>Industry: Tiles</span><span>Pay Rate: £4,000 - £5,000 a month</span></p>",
        "<p>GBP <span>4,000 - 5,000</span> per month</p>",
        "<p>Grade 7: £4,000 - £5,000 a month</p>",
        "<p>Pay Rate: £4,000 - £5,000</p><p>Pay Basis: Monthly</p>",
    ],
)
def test_pay_in_several_parts(header):
    salary = record_of(job(header)).salary
    assert (salary["min"], salary["max"], salary["period"]) == (4000, 5000, "month")


def test_a_bare_sum_or_date_is_doubted():
    posting = posting_of(job("<p>£30,000</p><p>Date: Mar 14, 2025</p>"))
    assert (posting.pay[0].text, posting.posted_at) == ("£30,000", "2025-03-14")
    assert {"salary", "posted_at"} <= posting.doubts.keys()


@pytest.mark.parametrize(
    "html",
    [
        job("<p>at Marlow Feeds in Leeds</p>", title="Kiln Technician"),
        job("<p>Marlow Feeds (Leeds)</p>", title="Kiln Technician"),
        job("<p>Advertiser: Marlow Feeds</p>", title="Kiln Technician"),
        job(title="Kiln Technician, Marlow Feeds, Leeds | JobHarbour"),
        job(title="Kiln Technician job with Marlow Feeds in Leeds"),
        job(after="<aside><h3>About Marlow Feeds</h3><p>200 staff</p></aside>", title="Kiln Technician"),
        job(after='<p><a href="/x/12">More jobs at Marlow Feeds</a></p>', title="Kiln Technician"),
        job(title="Kiln Technician", head='<meta name="description" content="Marlow Feeds is hiring a technician.">'),
    ],
)
def test_other_ways_in_which_a_board_names_the_employer(html):
    assert posting_of(html, BOARD).company == "Marlow Feeds"


@pytest.mark.parametrize(
    ("host", "holder", "expected"),
    [
        ("marlownetworks.example", "Marlow Networks", "Marlow Networks"),
        ("marlow.peoplesuite.example", "PeopleSuite", None),
    ],
)
def test_the_small_print_names_the_employer_but_not_a_vendor(host, holder, expected):
    html = job(after=f"<footer>© 2025 {holder}</footer>", title="Kiln Technician")
    assert posting_of(html, f"https://{host}/jobs/12").company == expected
