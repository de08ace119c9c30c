"""When a page in the browser is ready, and what it then holds."""

import asyncio
from time import monotonic
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from jobspiders.middlewares.browser.relay import Relay
from jobspiders.problems import Refused

# Time is counted in polls, so that a page which is merely starved of CPU does not pass for a finished one.
_POLL = 0.15
_FULL_PAUSE, _BARE_PAUSE, _BUSY_PAUSE = 5, 20, 50
_FULL, _EMPTY = 1000, 200  # characters of text

# Scrolling brings in the rest of an endless list.
_TEXT_LENGTH = """() => {
  scrollTo(0, 1e7);
  const inShadows = root => {
    let length = 0;
    for (const {shadowRoot} of root.querySelectorAll("*")) {
      if (!shadowRoot) continue;
      length += inShadows(shadowRoot);
      for (const child of shadowRoot.children) length += child.matches("style") ? 0 : child.innerText?.length || 0;
    }
    return length;
  };
  return document.body ? document.body.innerText.length + inShadows(document) : 0;
}"""
# The browser's own serialisation leaves out shadow roots, where web components keep their text.
# <noscript> goes: its "enable JavaScript" would make the page look like a shell still.
_HTML = """limit => {
  const inert = document.implementation.createHTMLDocument();
  const copy = node => {
    const twin = inert.importNode(node), slotted = node.assignedNodes?.() || [];
    for (const child of slotted.length ? slotted : (node.shadowRoot || node).childNodes) {
      if (child.localName !== "noscript") twin.appendChild(copy(child));
    }
    return twin;
  };
  const html = copy(document.documentElement).outerHTML;
  return limit && html.length > limit ? null : html.toWellFormed?.() ?? html;
}"""


async def settle(page: Page, relay: Relay) -> None:
    """Wait until the text and the requests have stopped: briefly for a full page, longer for a bare or a busy one."""
    length, still, quiet, requests = -1, 0, 0, 0
    while not relay.fatal:
        await asyncio.sleep(_POLL)
        before, length = length, await _text_length(page)
        still = still + 1 if length == before >= 0 else 0
        quiet = quiet + 1 if not relay.waiting_for and requests == relay.requests else 0
        requests = relay.requests
        if min(still, quiet) >= (_FULL_PAUSE if length > _FULL else _BARE_PAUSE):
            break
        if monotonic() > relay.deadline or (still >= _BUSY_PAUSE and length > _FULL):
            if relay.waiting_for and length < _EMPTY:
                raise TimeoutError
            relay.unloaded += relay.waiting_for or ([page.url] if still < _FULL_PAUSE else [])
            break
    # An empty page must not pass for one that has no job on it.
    if problem := relay.fatal or (length < _EMPTY and relay.likely_cause):
        raise problem


async def html_of(page: Page, max_size: int) -> str:
    html: str | None = await page.evaluate(_HTML, max_size)
    if html is None:
        host = urlsplit(page.url).hostname
        raise Refused(f"the rendered page of {host} is over the size limit; raise DOWNLOAD_MAXSIZE if you trust it")
    return html


async def _text_length(page: Page) -> int:
    """-1 while the page is moving to another address."""
    try:
        return int(await page.evaluate(_TEXT_LENGTH))
    except PlaywrightError as error:
        if page.is_closed() or "crashed" in error.message:
            raise
        return -1
