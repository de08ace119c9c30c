"""Adverts as people save them: text, Markdown, PDF, Word and saved web pages."""

MAX_BYTES = 20 * 1024 * 1024
MAX_PAGES = 50
MAX_CHARACTERS = 500_000
"""Of a document's text. A web page has its own limits."""


class BadDocument(ValueError):
    """The message says why the document cannot be read, and what to give in its place."""
