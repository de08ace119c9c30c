"""An XML feed comes from a stranger, so the entities that it declares are neither expanded nor fetched."""

import json

import pytest

from tests.support import warm_crawl
from tools.standin import Answer, StandIn, pages

# The address of each feed, and the feed with `{}` where its text goes.
FEEDS = {
    "personio": (
        "https://acme.jobs.personio.de/xml",
        "<workzag-jobs><position><id>1</id><subcompany>Acme</subcompany><name>Welder</name><jobDescriptions>"
        "<jobDescription><value>{}</value></jobDescription></jobDescriptions></position></workzag-jobs>",
    ),
    "recruitee": (
        "https://acme.recruitee.com/api/feeds/offers.xml",
        "<offers><offer><slug>welder</slug><title>Welder</title><description>{}</description></offer></offers>",
    ),
    "teamtailor": (
        "https://acme.teamtailor.com/jobs.rss?offset=0&per_page=100",
        "<rss><channel><item><title>Welder</title><link>https://acme.teamtailor.com/jobs/1-welder</link>"
        "<description>{}</description></item></channel></rss>",
    ),
}


def harvest(web, platform, entities, text):
    url, feed = FEEDS[platform]
    document = f"<!DOCTYPE feed [{entities}]>{feed.format(text)}"
    web.sites += [pages({url: Answer(document, headers={"Content-Type": "application/xml"})})]
    return warm_crawl(web, platform, "board=acme")


@pytest.mark.parametrize("platform", FEEDS)
def test_an_entity_is_not_expanded_and_the_text_around_it_is_kept(platform):
    with StandIn() as web:
        ran = harvest(web, platform, '<!ENTITY metal "titanium">', "Weld &metal; frames &amp; tanks.")
    assert ran.record["description_text"] == "Weld &metal; frames & tanks."


@pytest.mark.parametrize("platform", FEEDS)
def test_an_entity_bomb_does_not_go_off(platform):
    levels = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 10))
    with StandIn() as web:
        ran = harvest(web, platform, f'<!ENTITY e0 "boom">{levels}', "Weld &e9; frames.")
    # libxml2 refuses such a document, or leaves the reference alone, depending on its version.
    texts = [record["description_text"] for record in ran.records]
    assert texts == ["Weld &e9; frames."] or (ran.code, texts) == (1, [])
    assert ran.verdict["outcome"] != "empty"
    assert "boom" not in ran.stderr and "Traceback" not in ran.stderr


@pytest.mark.parametrize("platform", FEEDS)
def test_an_external_entity_does_not_read_a_file(platform, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("not for the feed")
    with StandIn() as web:
        ran = harvest(web, platform, f'<!ENTITY file SYSTEM "{private.as_uri()}">', "Weld &file; frames.")
    assert ran.record["description_text"] == "Weld &file; frames."
    assert "not for the feed" not in json.dumps(ran.records) + ran.stderr


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [("", "empty"), ("<vacancy><id>1</id><name>Welder</name><office>Kiel</office></vacancy>", "failed")],
)
def test_a_feed_whose_rows_have_another_name_is_not_empty(rows, outcome):
    feed = Answer(f"<workzag-jobs>{rows}</workzag-jobs>", headers={"Content-Type": "application/xml"})
    with StandIn(pages({FEEDS["personio"][0]: feed})) as web:
        assert warm_crawl(web, "personio", "board=acme").verdict["outcome"] == outcome
