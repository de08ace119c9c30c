"""A Word file as HTML."""

import re
from io import BytesIO
from zipfile import ZipFile

import mammoth

from jobspiders.documents import MAX_BYTES, BadDocument

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
"""


def as_html(content: bytes) -> str:
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")) > MAX_BYTES:
            raise BadDocument(f"the DOCX unpacks to over {MAX_BYTES // 2**20} MB of text; give the advert alone")
    html: str = mammoth.convert_to_html(
        BytesIO(content), style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda image: []
    ).value
    if not re.search(r">[^<\w]*+\w", html):
        raise BadDocument("the DOCX holds no text, and pictures are not read; paste the advert's text")
    return html
