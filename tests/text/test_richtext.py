import html
import re

import lxml.html
import nh3
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from jobspiders.text.reader import MAX_DEPTH
from jobspiders.text.richtext import RichText, plain_text, rich_text, sections

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def words_shown(markup):
    spaced = re.sub(r"<(?=/?(?:p|br|hr|li|ul|ol|h\d|t[dhr]|blockquote)\b)", " <", markup)
    return lxml.html.fromstring(f"<div>{spaced}</div>").text_content().split()


@pytest.mark.parametrize("source", [None, "", " \n", "<p>&nbsp;</p><ul><li> </li></ul><hr>", "<script>x()</script>"])
def test_nothing_to_read(source):
    assert rich_text(source) == RichText("", "", "")


def test_three_forms_of_one_advert():
    advert = rich_text(
        '<h2 class="x"><b>Role</b></h2><p>Run <b>kilns</b>, <i>safely</i>.<br>Learn <a href="/faq">more</a></p>'
        '<ol start="3"><li>Load<ul><li>Clay</li></ul></li><li>Fire</li></ol>',
        "https://kilnworth.example/jobs/1",
    )
    assert advert.html == (
        '<h2>Role</h2><p>Run <strong>kilns</strong>, <em>safely</em>.<br>Learn <a href="https://kilnworth.example/faq">'
        'more</a></p><ol start="3"><li>Load<ul><li>Clay</li></ul></li><li>Fire</li></ol>'
    )
    assert advert.markdown == (
        "## Role\n\nRun **kilns**, *safely*.  \nLearn [more](https://kilnworth.example/faq)\n\n"
        "3. Load\n   - Clay\n4. Fire"
    )
    assert advert.text == "Role\nRun kilns, safely.\nLearn more\n3. Load\n• Clay\n4. Fire"


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ("<p>a</p><p>&nbsp;</p><p><br></p><p>b&nbsp;&nbsp; c</p>", "a\n\nb c"),
        ("<p>a<br><br><br>b</p>", "a\n\nb"),
        ("<p><span>Engi</span><span>neer</span> wan\u200bted</p>", "Engineer wanted"),
        ("<div>one</div><div>two</div>", "one\n\ntwo"),
        ("<p><b>Sh</b><strong>ift </strong><b>work</b></p>", "**Shift work**"),
        ("<p>a<b> bold </b>word<b> </b>here</p>", "a **bold** word here"),
        ("<p><b>Pay:</b>good<b>.</b></p>", "**Pay**:good."),
        ("<p>Join <b>Tilby (UK)</b>, now</p>", "Join **Tilby (UK)**, now"),
        ('<p><span style="font-weight: 700">a</span> <span style="FONT-STYLE:italic">b</span></p>', "**a** *b*"),
        ('<p><b style="font-weight:normal" id="docs-internal-guid-1"><span>plain</span></b></p>', "plain"),
        ('<p style="mso-bidi-font-weight:bold">plain<o:p></o:p></p>', "plain"),
        (
            "<p><![if !supportLists]><span>·<span>&nbsp; </span></span><![endif]>One</p><p>\uf0b7 Two</p>",
            "- One\n- Two",
        ),
        ("<li>a</li><li>b</li>", "- a\n- b"),
        ("<ul><li><p>a</p></li><li></li></ul><ul><li>• b</li></ul>", "- a\n- b"),
        ("<ul><li>a</li><ul><li>b</li></ul><li><ul><li>c</li></ul></li></ul>", "- a\n  - b\n  - c"),
        ("<table><tr><td>•</td><td>Laid out</td></tr></table>", "- Laid out"),
        ("<table><tr><td><h3>Role</h3><p>a</p></td><td>b</td></tr></table>", "## Role\n\na\n\nb"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n> \n> b"),
        ("<p>a</p></body></html><p>b</p>", "a\n\nb"),
        ('<h3><button aria-expanded="false">Duties</button></h3>', "## Duties"),
        ("Hello <b>you</b>\n\nBye", "Hello **you**\n\nBye"),
        ("<p>a</p>\\n<p>b</p>", "a\n\nb"),
        ("First\r\nsecond\r\n\r\n- one\n  wrapped\n* Two", "First  \nsecond\n\n- one  \n  wrapped\n- Two"),
        ("Know <div> and a<b, R&D &amp; ?x=1&copy=2", "Know \\<div> and a\\<b, R&D & ?x=1&copy=2"),
        ("<p>1. a</p><p># b</p><p>&gt; c</p><p>---</p>", "1\\. a\n\n\\# b\n\n\\> c\n\n\\---"),
        ("<p>[x](y) a*b snake_case _c_ &amp;amp;</p>", "\\[x\\](y) a\\*b snake_case \\_c\\_ \\&amp;"),
        ('<p>Go!<a href="https://a.example/x (1)">now</a></p>', "Go\\![now](https://a.example/x%20%281%29)"),
    ],
)
def test_markdown(source, markdown):
    assert rich_text(source).markdown == markdown


def test_a_table_of_data_keeps_its_columns():
    advert = rich_text(
        "<table><tr><th>Zone</th><th>Pay</th></tr><tr><td rowspan=2>A|B</td><td>1</td></tr><tr><td>2</td></tr></table>"
    )
    assert advert.markdown == "| Zone | Pay |\n| --- | --- |\n| A\\|B | 1 |\n|  | 2 |"
    assert advert.text == "Zone\tPay\nA|B\t1\n2"
    assert '<td rowspan="2">A|B</td>' in advert.html


@pytest.mark.parametrize("times", range(4))
def test_html_is_decoded_as_far_as_it_was_escaped(times):
    source = expected = "<p>Q&amp;A on the &lt;img&gt; and &lt;b&gt;x&lt;/b&gt; tags, loss &lt; 3%, we're told</p>"
    for _ in range(times):
        source = html.escape(source)
    assert rich_text(source).html == expected


def test_an_escaped_advert_inside_a_real_wrapper():
    assert rich_text("<div>&lt;p&gt;a&lt;/p&gt;&lt;p&gt;b&lt;/p&gt;</div>").html == "<p>a</p><p>b</p>"


def test_active_content_goes():
    advert = rich_text(
        '<style>p{}</style><p onclick="x()">Hi <a href=" JaVaScript:x()">there</a><img src=a onerror=x()></p>'
        '<script>x()</script><iframe src="//a.example">x()</iframe><a href="data:text/html,x()"></a>'
        "<form><label>Name</label><input><select><option>A</select><button>Send</button></form>",
        "https://kilnworth.example/",
    )
    assert (advert.html, advert.markdown) == ("<p>Hi there</p>", "Hi there")


def test_a_form_around_the_whole_advert_keeps_it():
    assert rich_text("<form><p>Words</p></form>").text == "Words"


@pytest.mark.parametrize("opening", ["<div>", "<ul><li>", "<blockquote>", "<li><table><tr><td>", "<span> "])
def test_deep_nesting_loses_nothing(opening):
    words = [f"w{n}" for n in range(MAX_DEPTH // opening.count("<") - 5)]
    advert = rich_text("<p></p>" + "".join(opening + word for word in words))
    assert words_shown(advert.html) == words_shown(MARKDOWN.render(advert.markdown)) == words


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="nested more than 1000"):
        rich_text("<div>" * 5000 + "lost")


def test_sections_keep_order_and_leave_out_empty_ones():
    joined = sections(
        (None, "Intro\nline"), ("Blank", "<p>&nbsp;</p>"), ("None", None), ("Q&A", "<li><b>a"), ("End", "&lt;p&gt;z")
    )
    assert rich_text(joined).markdown == "Intro  \nline\n\n## Q&A\n\n- **a**\n\n## End\n\nz"
    assert sections(("Blank", " ")) is None


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (" R&amp;amp;D\xa0<b>Lead</b>\x00\n", "R&D Lead"),
        ("a<br/>b<script>x()</script>", "a b"),
        ("Tutor <Remote> <5 hours", "Tutor <Remote> <5 hours"),
        (12, "12"),
        (True, None),
        (["a"], None),
        ("\u200b", None),
    ],
)
def test_plain_text(source, text):
    assert plain_text(source) == text


TAGS = ["p", "div", "b", "i", "u", "s", "span", "ul", "ol", "li", "h2", "table", "tr", "td", "blockquote", "pre"]
TAG_PIECES = [*(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")), "<br>", "<hr>", "</a>"]
TEXT_PIECES = [*"*_`[]()#>-+=|~!\\:. \n\xa0•ab1中", "&lt;", "&amp;", "amp;", "1. ", "- ", "&lt;b&gt;", "---"]
SOUP = st.lists(st.sampled_from([*TAG_PIECES, *TEXT_PIECES, '<a href="https://a.example/(x)">']), max_size=40)


@given(SOUP)
def test_markdown_renders_back_to_the_same_words(pieces):
    advert = rich_text("<div>" + "".join(pieces))
    assert words_shown(MARKDOWN.render(advert.markdown)) == words_shown(advert.html)


@given(st.lists(st.sampled_from([*TAG_PIECES, *["word"] * 12]), max_size=60))
def test_no_word_is_lost_in_broken_markup(pieces):
    source = "".join(f" w{n} " if piece == "word" else piece for n, piece in enumerate(pieces))
    assert sorted(re.findall(r"w\d+", rich_text("<div>" + source).text)) == sorted(re.findall(r"w\d+", source))


@given(st.text())
def test_any_text_gives_clean_lines(source):
    assert all(line == line.strip() and line for line in rich_text(source).text.splitlines())


HOSTILE_PIECES = ["<script>", "<img src=x onerror=y>", "<a href='javascript:x'>", "<a href='http://a/\"on=x'>", "<"]


@given(st.lists(st.sampled_from([*TAG_PIECES, *TEXT_PIECES, *HOSTILE_PIECES]), max_size=40))
def test_a_sanitiser_finds_nothing_to_change(pieces):
    html = rich_text("<div>" + "".join(pieces)).html
    attributes = {"a": {"href"}, "ol": {"start"}, "td": {"colspan", "rowspan"}}
    assert nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img"}, attributes=attributes, link_rel=None) == html


def test_markup_inside_an_attribute_stays_out_of_the_text():
    assert rich_text('<p>Tend <span title="<p>A tip</p>">the lamp</span></p>').text == "Tend the lamp"
