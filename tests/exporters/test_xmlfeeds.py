from email.utils import parsedate_to_datetime
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from jobspiders.exporters.xmlfeeds import IndeedExporter, RssExporter, XmlExporter
from tests.exporters.samples import export, full_job, job, place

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
    assert item["description"].startswith("<p>Portland, Maine, US; Zürich, CH · Hybrid · 90000-120000 USD per year</p>")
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
