"""Adverts in hand, as people save, copy and forward them."""

import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jobspiders
from jobspiders.documents import MAX_BYTES, MAX_CHARACTERS, MAX_PAGES
from tests.documents.files import ADVERT, advert_docx, advert_pdf, check_lamp_keeper, docx, paragraph, pdf
from tests.support import job_page, scrapy, warm_parse
from tools.standin import Answer, pages

PAGE = "https://jobs.tarnwick.example/jobs/7"
MARKDOWN = "# " + ADVERT.replace("About the", "## About the").replace("Requirements", "## Requirements")
FRAGMENT = """<h1>Lamp Keeper</h1><p>Company: Tarnwick Lights Ltd<br>Location: Leeds, UK<br>
Salary: £31,000 - £34,500 per year</p><script>alert(1)</script>
<h2>About the role</h2><p>You will tend the harbour's three lamps, and keep their log.</p>
<h2>Requirements</h2><ul><li>Two years of experience at sea</li><li>A head for heights</li></ul>"""
MAIL = "From: una@tarnwick.example\nSent: 3 May 2031\nTo: Bo\nSubject: FW: one more\n\nHi Bo,\n\nPlease post this.\n\n"
COPIED = (
    "Skip to main content\nHome\nJobs\nSign in\nWe use cookies to remember what you searched for.\n"
    + ADVERT.replace("About the role", "Apply now\nSave\n\nAbout the role")
    + "\nSimilar jobs\nHarbour Manager\nSalary: £90,000 per year\nLocation: Hull, UK\n© 2031 Quayside Jobs\n"
)
FORMS = {
    "text": ADVERT,
    "Notepad's ANSI": ADVERT.replace("\n", "\r\n").encode("cp1252"),
    "Notepad's Unicode": ADVERT.encode("utf-16"),
    "UTF-8 with a mark": ADVERT.encode("utf-8-sig"),
    "Markdown": MARKDOWN,
    "HTML": FRAGMENT,
    "a forwarded e-mail": f"{MAIL}{ADVERT}\n\nKind regards,\nUna\nuna@tarnwick.example",
    "a quoted e-mail": MAIL + "".join(f"> {line}\n" for line in ADVERT.splitlines()),
    "a saved e-mail": f"From: una@quay.example\nMIME-Version: 1.0\nContent-Type: text/html\n\n{FRAGMENT}",
    "a copy of a whole page": COPIED,
    "PDF": advert_pdf(),
    "DOCX": advert_docx(),
}


def read(content, url=None):
    return jobspiders.parse(url, content=content).as_record()


def refusal(content):
    with pytest.raises(jobspiders.ParseError) as raised:
        read(content)
    return raised.value.kind, str(raised.value)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_job(form, web):
    record = read(FORMS[form])
    check_lamp_keeper(record)
    assert record["url"] is None and not record["other_salaries"] and not web.log
    for stray in ("cookies", "Apply now", "Harbour Manager", "Hi Bo", "una@", "alert", ">"):
        assert stray not in record["description_text"]


def test_a_table_that_was_copied_as_text():
    facts = "Job title\tNight Porter\nLocation\tBath, UK\nSalary\t£24,000 a year\n\n"
    record = read(f"{facts}You will look after our guests at night.\n\nRequirements\n•\tA calm voice\n•\tA torch")
    assert (record["title"], record["locations"][0]["city"], record["salary"]["min"]) == ("Night Porter", "Bath", 24000)
    assert record["requirements"] == ["A calm voice", "A torch"]


def test_the_id_comes_from_the_url_or_else_from_the_words(web):
    assert read(ADVERT)["id"] == read(MARKDOWN)["id"] != read(ADVERT.replace("three", "four"))["id"]
    assert read(ADVERT, "https://job-boards.greenhouse.io/tarnwick/jobs/7")["id"] == "greenhouse:tarnwick:7"
    record = read(FRAGMENT + "<p>Read <a href='/life'>about life here</a>.</p>", f"{PAGE}?utm_source=mail")
    assert record["url"] == PAGE and "https://jobs.tarnwick.example/life" in record["description_html"]
    assert (
        refusal("<html><body><h1>Lamp Keeper</h1><p>This job is no longer available.</p></body></html>")[0] == "closed"
    )
    assert not web.log


def test_a_saved_page_and_bare_markup_are_read_as_pages(web):
    assert read(job_page())["provenance"]["title"]["source"] == "markup"
    markup = {"@type": "JobPosting", "title": "Lamp Keeper", "description": "<p>Tend the lamps </script> daily.</p>"}
    assert read(json.dumps(markup))["description_text"] == "Tend the lamps daily."


@pytest.mark.parametrize(
    ("text", "title", "is_doubted"),
    [
        ("🚨 WE'RE HIRING 🚨\n☕ *Barista*\n📍 Cork, Ireland\n💶 €14 per hour\nSend your CV today.", "Barista", False),
        ("Quay Foods | Data Engineer | Leeds | Full-time\n\nYou will build our pipelines.", "Data Engineer", False),
        ("Quay Academy\nMill Lane, York\nJob title: Bursar\nYou will keep the books.", "Bursar", False),
        ("Unsere Werft sucht einen\n\nSchweißer (m/w/d)\n\nWir bieten\n• Urlaub", "Schweißer (m/w/d)", False),
        ("码头科技招聘启事\n招聘岗位：测试工程师\n任职要求：\n1、本科及以上学历", "测试工程师", False),
        ("We are looking for a friendly Pastry Chef to join us in Bath. Apply by Friday.", "Pastry Chef", True),
    ],
)  # fmt: skip
def test_the_title_is_found_wherever_it_stands(text, title, is_doubted, web):
    record = read(text)
    assert (record["title"], "title" in [doubt["field"] for doubt in record["doubts"]]) == (title, is_doubted)


def test_a_pdf_keeps_its_paragraphs_and_lists_and_loses_its_page_numbers(web):
    first = [
        (60, 780, 20, "*Lamp Keeper"),
        (60, 750, 11, "*Location"),
        (160, 750, 11, "Leeds, UK"),
        (60, 720, 12, "You will tend the lamps of the harbour through every season, and will keep a full and"),
        (60, 706, 12, "honest log of each watch."),
        (60, 680, 11, "*Requirements"),
        (70, 660, 11, "• Two years of experience at sea, of which one was spent on a vessel that sails at night"),
        (77, 646, 11, "in coastal waters"),
        (280, 30, 9, "Page 1 of 2"),
    ]  # fmt: skip
    record = read(pdf(first, [(70, 760, 11, "• A head for heights"), (280, 30, 9, "Page 2 of 2")]))
    assert "a full and honest log of each watch." in record["description_text"]
    assert [each[-17:] for each in record["requirements"]] == ["in coastal waters", " head for heights"]
    assert "Page" not in record["description_text"] and record["locations"][0]["city"] == "Leeds"


ENCRYPTED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'41' * 32}>/U<{'42' * 32}>>>/ID[<41><41>]"
CV = "Una Marsh\nHarbour Engineer\n\nWork experience\nQuay Ltd, 2021 - present\nDock Ltd, 2018 - 2021\n\nEducation\nBSc"
SEVERAL = "Chef\nSalary: £28,000\nRequirements\n- Knives\n\nReceptionist\nSalary: £23,000\nRequirements\n- English"
REFUSALS = {
    "a scan": (lambda: pdf([]), "refused", "scan"),
    "an encrypted PDF": (lambda: pdf([(60, 700, 11, "Secret")], trailer=ENCRYPTED), "refused", "encrypted"),
    "a PDF cut short": (lambda: advert_pdf()[:200], "refused", "damaged"),
    "too many pages": (lambda: pdf(*[[]] * (MAX_PAGES + 1)), "refused", "51 pages"),
    "a DOCX cut short": (lambda: advert_docx()[:300], "refused", "damaged"),
    "a DOCX without text": (lambda: docx(paragraph(" ")), "refused", "no text"),
    "a DOCX that swells": (lambda: docx(paragraph("a" * MAX_BYTES)), "refused", "unpacks"),
    "an old Word file": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "refused", "old Word file"),
    "a picture": (lambda: b"\x89PNG\r\n" + bytes(99), "refused", "picture"),
    "too many bytes": (lambda: bytes(MAX_BYTES + 1), "refused", "20 MB"),
    "too many characters": (lambda: "a" * (MAX_CHARACTERS + 1), "refused", "characters"),
    "nothing": (lambda: " \n", "refused", "empty"),
    "a CV": (lambda: CV, "not_a_job", "CV"),
    "a note": (lambda: "Minutes\nWe met on Tuesday. " + "We talked about the car park. " * 9, "not_a_job", "title"),
    "several jobs": (lambda: SEVERAL, "list", "several"),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSALS)
def test_what_cannot_be_read_is_refused_with_its_cause(case, web):
    content, kind, words = REFUSALS[case]
    found, message = refusal(content())
    assert found == kind and words in message, message


PIECES = [
    *ADVERT.splitlines(),
    "<p>",
    "</p>",
    "<br>",
    "<td>",
    "<ul><li>",
    "# ",
    "|",
    "\n",
    "\n\n",
    "\t",
    "Save",
    "\x1b",
    "©",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_jumble_gives_a_job_or_a_refusal(pieces):
    try:
        assert read("".join(pieces) + escape("<"))["title"]
    except jobspiders.ParseError as error:
        assert error.kind != "failed" and "cannot be read" not in str(error), error


def test_a_url_may_lead_to_a_file(web):
    bodies = {"pdf": (advert_pdf(), "text/html"), "docx": (advert_docx(), "application/octet-stream")}
    for ending, (body, media_type) in (bodies | {"md": (MARKDOWN, "text/plain; charset=utf-8")}).items():
        web.sites = [pages({f"{PAGE}.{ending}": Answer(body, headers={"Content-Type": media_type})})]
        record = jobspiders.parse(f"{PAGE}.{ending}").as_record()
        check_lamp_keeper(record)
        assert record["url"] == f"{PAGE}.{ending}"


def test_a_login_wall_names_the_way_round(web):
    web.sites = [pages({PAGE: Answer("Members only", 401)})]
    ran = warm_parse(web, PAGE)
    assert ran.code == 5 and "parse --file" in ran.last_line


def test_the_command_reads_a_file_but_never_a_bare_path(web):
    file = web.folder / "advert.docx"
    file.write_bytes(advert_docx())
    record = scrapy(web, "parse", "--file", file, PAGE).record
    check_lamp_keeper(record)
    assert record["url"] == PAGE and not web.log
    missing = scrapy(web, "parse", "--file", web.folder / "none.pdf")
    assert missing.code == 2 and "No such file" in missing.last_line
    assert scrapy(web, "parse", file).code == 2
