"""The encoding of a page that declares none. Scrapy's own guess misreads most Western European pages."""

from scrapy import Request
from scrapy.http import HtmlResponse, Response
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from jobspiders.text.decoding import encoding_of


class EncodingMiddleware:
    def process_response(self, request: Request, response: Response) -> Response:
        if (
            not isinstance(response, HtmlResponse)
            or response.body.isascii()
            or html_body_declared_encoding(response.body)
        ):
            return response
        is_declared = http_content_type_encoding((response.headers.get("Content-Type") or b"").decode("latin-1"))
        return response if is_declared else response.replace(encoding=encoding_of(response.body))
