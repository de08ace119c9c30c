"""Tells what a file is from its bytes, whatever its name or media type says, and turns it into HTML."""

import email.policy
import re
from dataclasses import dataclass

from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding, read_bom

from jobspiders.documents import MAX_BYTES, MAX_CHARACTERS, BadDocument, plain
from jobspiders.documents.isolation import converted
from jobspiders.text.decoding import encoding_of

_SAVE_AS = "save it as PDF or DOCX, or paste its text"
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": f"that is an old Word file, or one with a password; {_SAVE_AS}",
    rb"\{\\rtf": f"that is an RTF file; {_SAVE_AS}",
    rb"bplist": "that is a Safari web archive; save the page as Page Source or PDF, or paste its text",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|.{4}ftyp": "that is a picture, and pictures are not read; paste its text",
}
_WHOLE_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]|<script[^<>]{0,200}ld\+json", re.IGNORECASE)
_OPENING_TAG = re.compile(r"\s*+<(?:[!?]|[a-z][a-z1-6]{0,12}+[\s/>])", re.IGNORECASE)
_BLOCK_END = re.compile(r"</(?:p|div|li|h[1-6]|td)>|<br ?/?>", re.IGNORECASE)
_TYPED_LINE = re.compile(r"\A\s*+([^<\n]{1,200})\n")  # a title, typed above pasted markup
_MAIL_HEADER = re.compile(r"(?:From|MIME-Version|Received|Return-Path|Delivered-To|Date|Subject|Message-ID): ", re.I)


@dataclass(frozen=True)
class Document:
    html: str
    is_web_page: bool = False  # with a site around its advert, perhaps; otherwise all of it is the advert


def is_pdf_or_word(content: bytes) -> bool:
    return _is_pdf(content) or (content.startswith(b"PK\x03\x04") and b"word/" in content)


def looks_like_html(text: str) -> bool:
    return bool(_OPENING_TAG.match(text) and "</" in text) or len(_BLOCK_END.findall(text[:20_000])) > 3


def open_document(content: str | bytes, media_type: str | None = None) -> Document:
    """`media_type` serves only for its charset. Raises BadDocument."""
    if len(content) > MAX_BYTES:
        raise BadDocument(f"the content is over the limit of {MAX_BYTES // 2**20} MB; give the advert alone")
    if isinstance(content, str):
        return _of_text(content)
    if is_pdf_or_word(content):
        return Document(_within_limit(converted("pdf" if _is_pdf(content) else "docx", content)))
    for start, cause in _NOT_READ.items():
        if re.match(start, content, re.DOTALL):
            raise BadDocument(cause)
    return _of_text(_decoded(content, media_type))


def _is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip().startswith(b"%PDF-")


def _decoded(content: bytes, media_type: str | None) -> str:
    declared = read_bom(content)[0] or http_content_type_encoding(media_type) or html_body_declared_encoding(content)
    return content.decode(declared or encoding_of(content), "replace")


def _of_text(text: str) -> Document:
    text = text.removeprefix("\ufeff").encode("utf-8", "ignore").decode()  # a JSON string may hold half a character
    if not text.strip():
        raise BadDocument("the content is empty")
    if "\0" in text[:4096] or text.startswith("%PDF-"):
        raise BadDocument(f"that is not HTML, text, Markdown, or the bytes of a PDF or DOCX file; {_SAVE_AS}")
    if text.lstrip()[0] in "{[" and '"JobPosting"' in text:
        markup = text.replace("<", r"\u003c")
        return Document(f'<script type="application/ld+json">{markup}</script>', is_web_page=True)
    if _MAIL_HEADER.match(text) and "\nmime-version:" in f"\n{text[:20_000].lower()}":
        text = _mail_body(text)
    if _OPENING_TAG.match(text) and _WHOLE_PAGE.search(text):
        return Document(text, is_web_page=True)
    if looks_like_html(_within_limit(text)):
        return Document(_TYPED_LINE.sub(r"<p>\1</p>", text))
    return Document(plain.as_html(text))


def _mail_body(text: str) -> str:
    """A saved e-mail, or a page that a browser saved as a single file."""
    body = email.message_from_bytes(text.encode(), policy=email.policy.default).get_body(("html", "plain"))
    payload = body.get_payload(decode=True) if body else None
    if not (body and isinstance(payload, bytes)):
        raise BadDocument("the message holds no text; give its attachment")
    return _decoded(payload, body["Content-Type"])


def _within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise BadDocument(f"the text is over the limit of {MAX_CHARACTERS:,} characters; give the advert alone")
    return text
