import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.urls import NotAUrl, Url, tidy_url


@pytest.mark.parametrize(
    ("pasted", "tidy"),
    [
        ("  https://quay.example/jobs/1\n", "https://quay.example/jobs/1"),
        ("<quay.example/jobs/1>", "https://quay.example/jobs/1"),
        ("//quay.example", "https://quay.example/"),
        ("HTTPS://Quay.Example:443/Jobs", "https://quay.example/Jobs"),
        ("quay.example:8080/jobs", "https://quay.example:8080/jobs"),
        ("\u200bhttps://quay.example/lamp keeper", "https://quay.example/lamp%20keeper"),
        ("https://kai:secret@quay.example/jobs", "https://quay.example/jobs"),
        ("https://büro.example/jobs", "https://xn--bro-hoa.example/jobs"),
        ("https://quay.example/j?utm_source=a&amp;id=7&fbclid=b&ref=feed", "https://quay.example/j?id=7"),
        ("https://quay.example/j?ref=A17", "https://quay.example/j?ref=A17"),
        ("https://quay.example/j;jsessionid=AB12?id=7", "https://quay.example/j?id=7"),
        ("https://quay.example/#/details/a+/=*@!~", "https://quay.example/#/details/a+/=*@!~"),
        ("https://quay.example/#/job/7?utm_medium=x", "https://quay.example/#/job/7"),
    ],
)
def test_a_pasted_url_is_tidied(pasted, tidy):
    assert tidy_url(pasted) == tidy


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "keeper",
        "lamp keeper.",
        "kai@quay.example",
        "mailto:kai@quay.example",
        "javascript:go()",
        "https://",
        "https://[x",
        "https://a.example:port",
        "https://a b.example",
        "x" * 9000,
    ],
)
def test_anything_else_is_refused(pasted):
    with pytest.raises(NotAUrl):
        tidy_url(pasted)


def test_the_forms_of_one_page_share_an_id():
    forms = ["https://www.quay.example/jobs/7/?b=2&a=1", "http://quay.example/jobs/7/apply?a=1&b=2&gclid=x#top"]
    assert {(url.site, url.page_id) for url in map(Url.of, forms)} == {("quay.example", "/jobs/7?a=1&b=2")}
    assert Url.of("quay.example/app#/job/7").page_id == "/app#/job/7"


@pytest.mark.parametrize("host", ["quay.example", "careers.quay.com", "www.quay.co.uk"])
def test_the_employers_label_in_a_domain(host):
    assert Url.of(host).domain_label == "quay"


PIECES = [
    "https://",
    "http://",
    "quay.example",
    "/",
    "?",
    "#",
    "&",
    "=",
    "@",
    ":",
    "[",
    "]",
    "%",
    " ",
    ".",
    "utm_a",
    "é",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_is_refused_or_gives_a_stable_http_url(pasted):
    try:
        url = Url.of(pasted)
    except NotAUrl:
        return
    assert url.text.startswith(("http://", "https://")) and url.host
    assert Url.of(url.text).origin == url.origin
