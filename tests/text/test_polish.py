import pytest

from jobspiders.text.richtext import rich_text

WRAPPED = "The kiln is fired twice a week by the<br>night crew, who report each fault to<br>Skerrow House in writing."


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<h4>Duties</h4><p>a</p><h6>Days</h6><p>b</p>", "<h2>Duties</h2><p>a</p><h3>Days</h3><p>b</p>"),
        ("<h1>Duties</h1><p>a</p>", "<h2>Duties</h2><p>a</p>"),
        ("<p>Pay&amp;lt;br&amp;gt;Hours&amp;nbsp;vary</p>", "<p>Pay<br>Hours vary</p>"),
        ("<p>Know the &lt;br&gt; tag</p>", "<p>Know the &lt;br&gt; tag</p>"),
        (f"<p>{WRAPPED}</p>", f"<p>{WRAPPED.replace('<br>', ' ')}</p>"),
        (
            "<p>We are a small pottery looking</p><p>for help.</p>",
            "<p>We are a small pottery looking for help.</p>",
        ),
        ("<p>■ Load<br>■ Fire</p>", "<ul><li>Load</li><li>Fire</li></ul>"),
        ("<p>?&#8195;Load</p><p>?&#8195;Fire</p>", "<ul><li>Load</li><li>Fire</li></ul>"),
        ("<p>1. Load<br>2. Fire</p>", "<ol><li>Load</li><li>Fire</li></ol>"),
        ("<p>a<br>--------<br>b<br>=====</p>", "<p>a</p><hr><p>b</p>"),
        ("<p>Fire it.#LI-KS1</p><p><a href='https://a.example'>Read more</a></p><p>#LI-Remote</p>", "<p>Fire it.</p>"),
        ("<p>a</p><h2>Skills</h2><p>UNAVAILABLE</p><p><b>Travel</b></p><p>N/A</p>", "<p>a</p>"),
        ("<p>## Duties</p><p>Fire **kilns**</p>", "<h2>Duties</h2><p>Fire <strong>kilns</strong></p>"),
        (
            "# Duties\n\nKoch*in or Bäcker*in, **days**\n\n* Load <gently>",
            "<h2>Duties</h2><p>Koch*in or Bäcker*in, <strong>days</strong></p><ul><li>Load &lt;gently&gt;</li></ul>",
        ),
    ],
)
def test_what_an_editor_would_mend(source, html):
    assert rich_text(source).html == html


@pytest.mark.parametrize(
    "html",
    [
        "<p>Nous vous offrons dès le premier jour :<br>un horaire choisi selon vos besoins<br>des repas payés</p>",
        "<p>Three years of work with large kilns<br>Care for detail</p>",
        "<p>Send your letter and two references<br>jobs@skerrow.example</p>",
        "<p>■ Duties<br>Load<br>■ Pay<br>Weekly</p>",
        "<p>❌ Nights<br>❌ Travel</p>",
        "<h2>Travel</h2><p>None</p>",
        "<p>*** Nights only ***</p>",
    ],
)
def test_what_the_employer_meant_stays(html):
    assert rich_text(html).html == html


def test_filing_tags_are_kept_apart():
    assert rich_text("<p>Fire it. #LI-HybridApply today</p>").tags == ["#LI-Hybrid"]
