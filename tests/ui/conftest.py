"""One real Chromium for the report and the paste page."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


# Not for the whole session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[offline])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on a script error, a policy violation, an alert or a request for anything else."""
    page = browser.new_page()
    trouble, own = [], ["blob:", "data:"]
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog.message))
    page.on("request", lambda request: request.url.startswith(tuple(own)) or trouble.append(request.url))
    page.on("console", lambda message: "Content Security Policy" in message.text and trouble.append(message.text))

    def visit(url):
        own.append(url)
        page.goto(url)
        return page

    yield visit
    page.close()
    assert not trouble
