"""Lists and sitemaps, read without the engine."""

import gzip
from contextlib import suppress
from time import process_time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobspiders.page.sitemaps import NotASitemap, read_sitemap
from jobspiders.sites.discovery.links import promising
from jobspiders.sites.discovery.listing import read_listing
from jobspiders.urls import Url
from tests.sites.careers import CAREERS, ROLES, listing, sitemap

HOME = Url.of(CAREERS)


def read(more, number=1):
    return read_listing(listing(ROLES, more), HOME, number)


def pager(*links):
    return f"<ul class='pagination'>{''.join(f'<li>{link}</li>' for link in links)}</ul>"


def test_an_arrow_to_the_last_page_is_not_the_next_page():
    found = read(pager("1", "<a href='?from=25'>2</a>", "<a href='?from=50'>3</a>", "<a href='?from=625'>»</a>"))
    assert (found.next_page.query, found.hides_more) == ({"from": "25"}, None)


@pytest.mark.parametrize(("label", "number"), [("<svg></svg>", "2"), ("Tovább", "2"), ("››", "1")])
def test_a_next_page_without_known_words(label, number):
    assert read(f"<a href='?page={number}'>{label}</a>").next_page.query == {"page": number}


def test_a_list_entered_in_the_middle_goes_on_from_there():
    html = pager("<a href='?page=2'>2</a>", "3", "<a href='?page=4'>4</a>")
    found = read_listing(html, Url.of(f"{CAREERS}?page=3"))
    assert (found.next_page.query, found.hides_more) == ({"page": "4"}, None)


@pytest.mark.parametrize(
    ("more", "hides_more"),
    [
        (pager("1", "<a href='?page=9'>9</a>"), True),
        (pager("1", "<button>2</button>", "<button>Next</button>"), True),
        ("<button>Next</button>", True),
        ("<select name='page'><option>1</option><option>2</option></select>", True),
        ("<p>6 shown</p><button>Show more</button>", True),
        ("<button>Meer vacatures tonen</button>", True),
        ("<div onclick='more()'>See more roles</div>", True),
        ("<div hx-get='/rows' hx-trigger='revealed'></div>", True),
        ("<p>Our story is a long one.</p><div onclick='more()'>Show more</div>", False),
        (pager("1", "<span>Next</span>"), False),
        ("<select name='per_page'><option>10</option><option>20</option></select>", False),
        ("<p>Our story is a long one.</p><button>Show more</button>", False),
    ],
)
def test_signs_of_more(more, hides_more):
    assert bool(read(more).hides_more) == hides_more


@pytest.mark.parametrize(
    ("text", "total"),
    [("Page 1 of 26, Results 1 to 25 of 633", 633), ("12 open roles", 12), ("We created 250 jobs last year.", None)],
)
def test_totals(text, total):
    assert read(f"<p>{text}</p>").total == total


@pytest.mark.parametrize(
    "row",
    [
        "<table><tr onclick=\"location.href='/jobs/1977'\"><td>Cook</td></tr></table>",
        "<button onclick=\"window.open('/jobs/1977')\">Details</button>",
        "<a href='/jobs/1977/cook/job'>Details</a><a href='/jobs/SaveJob?jobId=1977'>Save</a>",
    ],
)
def test_rows_that_lead_to_a_job(row):
    found = promising(read_listing(row, HOME).links, HOME)
    assert [(link.url.segments[1], promise) for link, promise in found] == [("1977", "job")]


def jumble(*parts):
    return st.lists(st.sampled_from(parts) | st.text(max_size=4), max_size=30).map("".join)


HTML = jumble(
    *("<a href='", "<base href='", "<iframe src='", "<link rel=canonical href='", "<tr onclick='location=\"", "'>"),
    *("<div class='pager'>", "<select name=page>", "<option>", "<details>", "<summary>", "<button>", "<p>", "</p>"),
    *("<!--", "-->", "<?x?>", "http://[", "//", "/jobs/", "/apply", "?page=", "#/", "%", ":99999", "\x00", "\ud800"),
    *("Next", "Show more", "»", "1", "2", "²", "٣", "9" * 30, " of ", " jobs", "Page ", "no open positions", "Cook"),
)
XML = jumble(
    *("<urlset>", "</urlset>", "<sitemapindex>", "<url>", "</url>", "<x:url>", "<loc>", "</loc>", "<lastmod/>", "&"),
    *("&e;", "<![CDATA[", "]]>", "<!--", "-->", "<?xml version='1.0' encoding='x'?>", "https://", "\x00", "\ufeff"),
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(HTML, st.integers(1, 3))
def test_no_page_crashes_the_list_reader(html, number):
    promising(read_listing(html, HOME, number).links, HOME)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(XML, st.sampled_from(["{}", "<urlset>{}</urlset>"]), st.booleans(), st.none() | st.integers(0, 60))
def test_no_file_crashes_the_sitemap_reader(text, frame, is_packed, cut):
    body = frame.format(text).encode()
    with suppress(NotASitemap):
        read_sitemap((gzip.compress(body) if is_packed else body)[:cut])


def rows(count, row="<li class='filter'><a href='/careers/cook-{n}'>Cook</a> {n} jobs</li>"):
    return "<div class='pager'>" + "".join(row.format(n=n) for n in range(count))


@pytest.mark.parametrize(
    ("reader", "make", "usual"),
    [
        (lambda html: promising(read_listing(html, HOME).links, HOME), rows, 100),
        (
            lambda html: read_listing(html, HOME),
            lambda count: rows(count, "<p>Tiles</p><button>See more</button>"),
            100,
        ),
        (read_sitemap, lambda count: sitemap(f"{CAREERS}/{n}?a&b" for n in range(count)).body.encode(), 2000),
    ],
)
def test_ten_times_the_size_takes_about_ten_times_as_long(reader, make, usual):
    def seconds(given):
        start = process_time()
        reader(given)
        return process_time() - start

    small, large = make(usual), make(10 * usual)
    seconds(small)  # loads the vocabularies
    assert min(seconds(large), seconds(large)) < 30 * seconds(small) + 0.05
