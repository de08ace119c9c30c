"""What a reader sees on a page."""

PHONE = {"width": 390, "height": 844}


def lines(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def cut_off(page, selector):
    """The text of each match that is hidden or reaches past the sides of the screen."""
    return page.locator(selector).evaluate_all("""nodes => nodes.filter((node) => {
        const { left, right, width } = node.getBoundingClientRect();
        return !width || left < 0 || right > innerWidth;
    }).map((node) => node.textContent)""")


def downloaded(page, button):
    """The file's name and its text."""
    with page.expect_download() as started:
        page.click(button)
    return started.value.suggested_filename, started.value.path().read_bytes().decode("utf-8-sig")
