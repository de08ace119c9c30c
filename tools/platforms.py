"""`make platforms`: writes the tables at the end of docs/platforms.md from the spiders themselves."""

from scrapy.settings import Settings

from jobspiders.harvest.routing import platforms
from tools.project import ROOT

PAGE = ROOT / "docs" / "platforms.md"
START = "## All platforms\n"
TABLES = """
| Platform | Spider | Supplies | Evidence | What to expect |
|---|---|---|---|---|
{facts}
## URL shapes

These are examples of the boards and postings that a URL alone names. `acme` stands for the employer.

| Spider | `-a board=acme` means | Examples |
|---|---|---|
{shapes}"""


def documented_spiders() -> dict[str, type]:
    settings = Settings()
    settings.setmodule("jobspiders.settings")
    return {name: spider for name, spider in platforms(settings).items() if hasattr(spider, "about")}


def renewed(page: str) -> str:
    facts = shapes = ""
    for name, spider in documented_spiders().items():
        about, caveat = spider.about, spider.about.caveat or ""
        facts += _row(about.title, f"`{name}`", about.supplies, about.evidence, caveat)
        slug = _code(spider.slug_url.format("acme")) if spider.slug_url else "Give a URL"
        examples = "<br>".join(map(_code, spider.examples))
        shapes += _row(f"`{name}`", slug, examples or "None: it is recognised by its pages, on the employer's domain")
    return page.partition(START)[0] + START + TABLES.format(facts=facts, shapes=shapes)


def _code(url: str) -> str:
    return f"`{url.removeprefix('https://')}`"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
