from email.utils import parsedate_to_datetime
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from jobspiders.exporters.xmlfeeds import IndeedExporter, RssExporter, XmlExporter
from tests.exporters.samples import export, full_job, job, pay, place

OWN_SITE = {"job_url": "https://pots.example/jobs/{id}/{slug}", "site_name": "Pot & Kiln Jobs"}
OWN_URL = "https://pots.example/jobs/demo%3Aquillmoor%3A1/kiln-engineer"


def tree(exporter, *jobs, **options):
    return ElementTree.fromstring(export(exporter, jobs, **options))


def texts(element):
    return {child.tag: child.text for child in element}


def test_a_null_is_an_empty_element():
    item = tree(XmlExporter, full_job(visa_sponsorship=False)).find("item")
    assert [item.findtext(path) for path in ("apply_url", "locations/value/city", "visa_sponsorship")] == [
        "",
        "Portland",
        "False",
    ]


def test_rss():
    channel = tree(RssExporter, full_job(), job(2, status="closed"), **OWN_SITE).find("channel")
    assert (channel.findtext("title"), channel.findtext("link")) == ("Pot & Kiln Jobs", "https://pots.example/")
    (item,) = map(texts, channel.findall("item"))
    assert (item["title"], item["link"]) == ("Kiln Engineer at Quillmoor Ceramics", OWN_URL)
    assert parsedate_to_datetime(item["pubDate"]).isoformat() == "2026-03-02T08:30:00+00:00"
    assert item["description"].startswith(
        "<p>Portland, Maine, US; Zürich, CH · Hybrid · 90000-120000 USD per year, among"
    )
    assert {"title", "link", "description"} <= texts(tree(RssExporter).find("channel")).keys()


def test_indeed_has_a_job_for_each_place_and_no_entities():
    html = "<p>R&amp;D, &lt;5 kilns, no &lt;script&gt;</p>"
    first, second = map(texts, tree(IndeedExporter, full_job(description_html=html), **OWN_SITE).findall("job"))
    assert first == {
        "title": "Kiln Engineer",
        "date": "2026-03-02T09:30:00+01:00",
        "referencenumber": "demo:quillmoor:1",
        "requisitionid": "demo:quillmoor:1",
        "url": f"{OWN_URL}?source=Indeed",
        "company": "Quillmoor Ceramics",
        "sourcename": "Quillmoor Ceramics",
        "description": "<p>R&D, <5 kilns, no < script></p>",
        "salary": "90000-120000 USD per year",
        "jobtype": "contract",
        "category": "Engineering",
        "expirationdate": "2999-01-31",
        "remotetype": "Hybrid remote",
        "city": "Portland",
        "state": "ME",
        "country": "US",
    }
    assert (second["referencenumber"], second["city"]) == ("demo:quillmoor:1:zurich-zurich-ch", "Zürich")


def test_indeed_gives_each_place_its_own_pay():
    places = [("Denver", "CO", "US"), ("Boulder", "CO", "US"), ("Albany", "NY", "US"), ("Salem", "OR", "US")]
    item = job(
        locations=[place(*each) for each in (*places, ("Toronto", "ON", "CA"), ("Porto", None, "PT"))],
        salary=pay(90_000, 90_000, text="Denver, CO: $90,000"),
        other_salaries=[
            pay(99_000, 99_000, text="New York: $99,000"),
            pay(70_000, 70_000, text="$70,000 elsewhere or remote"),
            pay(80_000, 80_000, "CAD", text="CA$80,000"),
        ],
    )
    found = [each.findtext("salary", "")[:9] for each in tree(IndeedExporter, item).findall("job")]
    assert found == ["90000 USD", "70000 USD", "99000 USD", "70000 USD", "80000 CAD", ""]


def test_on_target_earnings_do_not_pass_for_base_pay():
    item = job(salary=pay(90_000, 90_000) | {"basis": "total"})
    assert tree(IndeedExporter, item).find("job/salary") is None
    assert "per year with bonus or commission" in tree(RssExporter, item).findtext("channel/item/description")


def test_indeed_counts_what_a_job_lacks(caplog):
    found = tree(IndeedExporter, job(workplace="remote", locations=[place(country="GB")]))
    assert found.findtext("job/city") == "Remote" and "company in 1" in caplog.text


@given(st.lists(st.sampled_from(["]]>", "]", "<", "&", "\x0b", "\ud83d", "\ufffe", "é", "\0"])).map("".join))
def test_any_text_leaves_each_feed_well_formed(text):
    item = job(title=f"Cook{text}", description_text=text)
    for exporter, path in (
        (XmlExporter, "item/title"),
        (RssExporter, "channel/item/title"),
        (IndeedExporter, "job/title"),
    ):
        assert tree(exporter, item).findtext(path).startswith("Cook")
