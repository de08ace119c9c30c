"""The paste page, on the real service."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import job_page, serving
from tests.ui.looking import PHONE, cut_off, downloaded, lines
from tools.standin import Answer, StandIn, pages

SITE = "https://quillmoor.example"
TOKEN = "glaze-é"
MARKUP = "<img src=x onerror=alert(1)>"
ADVERT = """Lamp Keeper

We are hiring a lamp keeper to look after the harbour lights and keep their log. The pay is £14.20 an hour.

Requirements
- A head for heights
- Two years of experience at sea

To apply, send your CV to the harbour office."""


@pytest.fixture(scope="module")
def address():
    description = (
        "<h2>The work</h2><p>Keep the lights. The salary is <b>$50,000</b> - $60,000 a year.</p>"
        f'<p>Type &lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; in the log.</p>{MARKUP}<img src="{SITE}/seen.gif">'
    )
    employer = {"name": "Quillmoor [Lights] Ltd", "logo": f"{SITE}/logo.png"}
    site = {
        f"{SITE}/jobs/1": job_page(description, title="LAMP KEEPER", hiringOrganization=employer),
        f"{SITE}/jobs/private": Answer("Forbidden", 403),
    }
    with StandIn(pages(site)) as web, serving(web, TOKEN=TOKEN) as service:
        yield service.address


@pytest.fixture
def page(visit, address):
    page = visit(address)
    page.evaluate("token => sessionStorage.setItem('token', token)", TOKEN)
    return page


def read(page, text):
    page.fill("#box", text)
    page.keyboard.press("Control+Enter")


def send(page, event, data):
    """A paste or a drop. A key with a dot names a file, and any other a media type."""
    page.evaluate(
        """([event, data]) => {
            const carried = new DataTransfer();
            for (const [key, text] of Object.entries(data)) {
                if (key.includes(".")) carried.items.add(new File([text], key));
                else carried.setData(key, text);
            }
            const options = { bubbles: true, cancelable: true, clipboardData: carried, dataTransfer: carried };
            document.body.dispatchEvent(new (event === "paste" ? ClipboardEvent : DragEvent)(event, options));
        }""",
        [event, data],
    )


def test_a_url_becomes_a_listing_by_keyboard_once_the_token_is_given(page):
    page.evaluate("() => sessionStorage.clear()")
    expect(page.locator("#box")).to_be_focused()
    steps = [
        (f"{SITE}/jobs/1", "This service needs a token"),
        ("wrong", "That token was not accepted"),
        (TOKEN, "Lamp Keeper"),
    ]
    for typed, heading in steps:
        page.keyboard.insert_text(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect(page.locator("#job-title")).to_be_focused()
    assert lines(page, ".names p, .facts .pay, .description h2") == [
        *("Quillmoor [Lights] Ltd", "50,000 – 60,000 a year", "The work")
    ]
    assert {"Location", "Pay currency"} <= set(lines(page, ".missing li"))
    page.get_by_role("button", name="Show pay in the advert").press("Enter")
    assert "$50,000 - $60,000 a year" in "".join(page.locator("mark.chosen").all_text_contents())
    expect(page.locator(".description")).to_contain_text(f"</script>{MARKUP}")
    assert page.locator("main img").count() == 0


def test_a_listing_is_copied_and_downloaded_in_each_format(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    read(page, f"{SITE}/jobs/1")
    name, text = downloaded(page, "#download")
    assert (name, json.loads(text)["salary"]["max"]) == ("lamp-keeper.json", 60_000)

    page.click("#views >> text=JobPosting")
    page.click("text=Copy markup")
    expect(page.locator("#copy")).to_have_text("Copied")
    copied = page.evaluate("() => navigator.clipboard.readText()")
    posting = json.loads(re.fullmatch(r'<script type="application/ld\+json">([^<]+)</script>\n', copied)[1])
    assert posting["@type"] == "JobPosting"

    page.evaluate("() => delete Navigator.prototype.clipboard")  # as over plain http
    page.click("#views >> text=Markdown")
    name, text = downloaded(page, "#download")
    assert name == "lamp-keeper.md"
    assert text.startswith("# Lamp Keeper\n\n- **Employer:** Quillmoor \\[Lights\\] Ltd\n")
    assert "## The work" in text and text.endswith(f"[Apply](<{SITE}/jobs/1>)\n")
    page.click("#copy")
    page.reload()
    assert page.evaluate("() => navigator.clipboard.readText()") == text


def test_text_files_and_copied_pages_on_a_phone(page):
    page.set_viewport_size(PHONE)
    title = page.locator("#job-title")
    page.click("#example")
    expect(title).to_have_text("Senior Data Engineer")
    assert cut_off(page, "#read, #views button, #copy, #download, .facts .badge, .value") == []

    read(page, f"{SITE}/jobs/private\n{ADVERT}")
    expect(title).to_have_text("Lamp Keeper")
    assert lines(page, ".facts .pay") == ["£14.20 an hour"]
    expect(page.get_by_role("link", name="Apply")).to_have_attribute("href", f"{SITE}/jobs/private")

    send(page, "drop", {"porter.txt": ADVERT.replace("Lamp Keeper", "Night Porter")})
    expect(title).to_have_text("Night Porter")
    expect(page.get_by_role("link", name="Apply")).to_have_count(0)

    chosen = {"name": "usher.md", "mimeType": "text/markdown", "buffer": f"# Head Usher\n\n{ADVERT[13:]}".encode()}
    page.set_input_files("#file", chosen)
    expect(title).to_have_text("Head Usher")

    html = "<h1>Lamp Keeper</h1>" + "".join(f"<p>{line}</p>" for line in ADVERT.splitlines()[1:] if line)
    send(page, "paste", {"text/plain": ADVERT, "text/html": html.replace("harbour lights", "<em>harbour lights</em>")})
    page.click("#read")
    expect(page.locator(".description em")).to_have_text("harbour lights")


def test_an_error_says_what_happened_and_what_to_try(page):
    problem = page.get_by_role("alert")
    errors = {
        "": "nothing to read yet",
        f"{SITE}/jobs/2": "no job at that address.*404.*whole URL",
        f"{SITE}/jobs/private": "would not let us in.*copy its text",
        "ftp://quillmoor.example/jobs/1": "address cannot be read.*http or https",
    }
    for text, words in errors.items():
        read(page, text)
        expect(problem).to_contain_text(re.compile(words, re.DOTALL))
    send(page, "drop", {"empty.pdf": ""})
    expect(problem).to_contain_text("empty.pdf is empty")
    send(page, "drop", {"torn.pdf": "%PDF-1.7 and no more"})
    expect(problem).to_contain_text(re.compile("That cannot be read.*PDF", re.DOTALL))
    page.context.set_offline(True)
    page.click("#read")
    expect(problem).to_contain_text("The service did not answer")
    expect(page.locator("#result")).to_be_hidden()
