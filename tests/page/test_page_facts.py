"""Facts that a page shows around its advert."""

import pytest

from jobspiders.items import Pay, Place
from tests.page.webpages import ADVERT, job, posting_of


@pytest.mark.parametrize(
    "header",
    [
        "<dl><dt>Location</dt><dd>Leeds</dd><dt>Job type</dt><dd>Part-time</dd></dl>",
        "<table><tr><th>Location</th><td>Leeds</td></tr><tr><th>Hours</th><td>Part-time</td></tr></table>",
        "<table><tr><th>Location</th><th>Job type</th></tr><tr><td>Leeds</td><td>Part-time</td></tr></table>",
        "<p><b>Location:</b> Leeds <b>Job type:</b> Part-time</p>",
        "<p>Location: Leeds | Job type &amp; duration: Part-time</p>",
        "<p>Standort: Leeds<br>Arbeitszeit: Part-time</p>",
        "<p>勤務地：Leeds</p><p>雇用形態：Part-time</p>",
        '<ul><li><i class="fa fa-map-marker"></i> Leeds</li><li><i class="fa fa-clock"></i> Part-time</li></ul>',
        '<span class="jobLocation">Leeds</span><span class="job-type">Part-time</span>',
        "<p>Sales · Leeds · Part-time</p>",
    ],
)
def test_place_and_type(header):
    posting = posting_of(job(header))
    assert (posting.places, posting.employment_type) == ([Place(text="Leeds")], "Part-time")


def test_every_listed_place_is_kept():
    places = posting_of(job("<h4>Locations</h4><ul><li>Leeds</li><li>York</li></ul>")).places
    assert places == [Place(text="Leeds"), Place(text="York")]


def test_under_an_unknown_label_a_town_needs_its_area():
    assert posting_of(job("<p>Spot: Bath, Somerset</p>")).places == [Place(text="Bath, Somerset")]
    assert posting_of(job("<p>Stack: Phoenix, Elixir</p>")).places == []


def test_a_place_in_parts():
    places = posting_of(job("<dl><dt>Country</dt><dd>India</dd><dt>City</dt><dd>Pune</dd></dl>")).places
    assert places == [Place(city="Pune", country="India")]


def test_the_sites_country_tells_namesakes_apart():
    def place(text):
        return posting_of(job(f"<p>Location: {text}</p>"), "https://skerrow.ca/careers/kiln-technician").places

    assert place("London") == [Place(text="London", country="CA")]
    assert place("London, UK") == [Place(text="London, UK")]
    assert place("Berlin") == [Place(text="Berlin")]


def test_facts_of_other_jobs_and_of_forms_are_not_this_jobs():
    related = '<h2>Related jobs</h2><div><a href="/j/2">Setter</a><p>Location: York</p><p>Salary: £90,000</p></div>'
    search = '<form><label>Location</label><div>Hull</div><input name="q"></form>'
    posting = posting_of(job(search + "<p>Enterprise · Mobile</p>", related))
    assert (posting.places, posting.pay) == ([], [])


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("<p>Hourly rate: £14.50</p>", [Pay(text="Hourly rate: £14.50")]),
        ("<h4>Salaire (brut)</h4><p>2 400 € par mois</p>", [Pay(text="Salaire (brut): 2 400 € par mois")]),
        ("<p>Leeds · £30k – £35k</p>", [Pay(text="£30k – £35k")]),
        ("<p>Salary: £30,000 + bonus</p>", [Pay(text="Salary: £30,000 + bonus")]),
        ("<p>Salary: £30,000 (estimated)</p>", []),
        ('<p class="salary-estimate">£30,000</p>', []),
        ("<p>Salary: Competitive</p>", []),
        ("<p>£500 welcome bonus</p>", []),
        ("<p>£500 - £900 referral bonus</p>", []),
    ],
)
def test_pay(header, expected):
    assert posting_of(job(header)).pay == expected


@pytest.mark.parametrize(
    ("lang", "header", "expected"),
    [
        ("en", "<p>Posted on 3 April 2026</p>", "2026-04-03"),
        ("en-GB", "<p>Date posted: 03/04/2026</p>", "2026-04-03"),
        ("fr", "<p>Publiée le 03/04/2026</p>", "2026-04-03"),
        ("en", "<p>Date posted: 03/04/2026</p>", None),
        ("en", '<time datetime="2026-04-03">Friday</time>', "2026-04-03"),
        ("en", '<p>Start: <time datetime="2026-04-03">Friday</time></p>', None),
        ("en", '<p>Closing date: <time datetime="2026-04-03">3 April 2026</time></p>', None),
    ],
)
def test_posting_date(lang, header, expected):
    assert posting_of(job(header, lang=lang)).posted_at == expected


def test_the_other_facts():
    header = (
        '<img src="/mark.svg" alt="Skerrow logo"><p>Department: Firing</p><p>Workplace type: Hybrid</p>'
        '<p>Closing date: 3 April 2026</p><a href="#form">Apply</a> <a href="/apply/7">Apply now</a>'
    )
    posting = posting_of(job(header))
    assert (posting.department, posting.workplace, posting.expires_at) == ("Firing", "Hybrid", "2026-04-03")
    assert posting.apply_url == "https://www.skerrow.example/apply/7"
    assert posting.company_logo == "https://www.skerrow.example/mark.svg"


@pytest.mark.parametrize(
    ("name", "header", "expected"),
    [
        ("Kiln Technician | Potjobs", "<p>Employer: Brindle Works</p>", "Brindle Works"),
        ("Kiln Technician at Brindle Works | Potjobs", "", "Brindle Works"),
        ("Brindle Works hiring Kiln Technician in Leeds", "", "Brindle Works"),
        ("Kiln Technician | Potjobs", '<a href="/companies/brindle">Brindle Works</a>', "Brindle Works"),
        ("Kiln Technician | Potjobs", "<p>Ref 77 | Brindle Works Ltd</p>", "Brindle Works Ltd"),
        ("Kiln Technician | Skerrow Careers", "", "Skerrow"),
        ("Kiln Technician | Potjobs", "", None),
        ("Kiln Technician - Leeds | Potjobs", "<p>Leeds</p>", None),
    ],
)
def test_on_a_job_board_the_employer_is_never_the_board(name, header, expected):
    html = job(header, title=name, head='<meta property="og:site_name" content="Potjobs">')
    assert posting_of(html, "https://potjobs.example/jobs/77123").company == expected


def test_the_pages_language_is_not_given_to_an_advert_in_another():
    assert posting_of(job(lang="de")).language is None


def test_a_us_job_on_a_com_site_has_the_month_first():
    html = job("<p>Location: Austin, TX</p><p>Date posted: 03/04/2026</p>")
    assert posting_of(html, "https://skerrow.com/careers/kiln-technician").posted_at == "2026-03-04"


def test_sections_of_the_advert_are_not_facts():
    sections = (
        "<h2>Company</h2><p>We make tiles for harbours</p><h2>Pay and benefits</h2><p>£1,000 a year for books</p>"
    )
    posting = posting_of(job(advert=ADVERT + sections))
    assert (posting.company, posting.pay) == ("Skerrow", [])
