"""Reads fixtures/<platform>/<case>/case.toml. docs/spiders.md describes the format."""

import mimetypes
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from tools.project import ROOT
from tools.standin import Answer, Asked

FIXTURES = ROOT / "fixtures"


@dataclass
class Case:
    folder: Path
    spec: dict

    @property
    def platform(self):
        return self.folder.parent.name

    @property
    def name(self):
        return f"{self.platform}/{self.folder.name}"

    def __call__(self, asked: Asked) -> Answer | None:
        """The first of the case's responses that fits the request."""
        for response in self.spec.get("responses", []):
            if _fits(response, asked):
                file = response.get("file")
                body = (self.folder / file).read_bytes() if file else response.get("body", "")
                kind = mimetypes.guess_type(file)[0] if file else "application/json" if body[:1] in ("{", "[") else None
                headers = {"Content-Type": f"{kind or 'text/html'}; charset=utf-8", **response.get("headers", {})}
                return Answer(body, response.get("status", 200), headers)
        return None


def all_cases() -> list[Case]:
    files = sorted(FIXTURES.glob("*/*/case.toml"))
    return [Case(file.parent, tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]


def _fits(response: dict, asked: Asked) -> bool:
    """The request may have more query parameters and headers than the response asks for."""
    url = urlsplit(response["url"])
    return (
        (response.get("method", "GET"), url.hostname) == (asked.method, asked.host)
        and unquote(url.path).rstrip("/") == unquote(asked.path).rstrip("/")
        and dict(parse_qsl(url.query)).items() <= asked.query.items()
        and all(words.encode() in asked.body for words in response.get("body_has", []))
        and all(value in asked.headers.get(name, "") for name, value in response.get("headers_have", {}).items())
    )
