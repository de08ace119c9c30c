"""`make platforms`: writes the table at the end of docs/platforms.md from the spiders themselves."""

from scrapy.settings import Settings

from jobspiders.harvest.routing import platforms
from tools.project import ROOT

PAGE = ROOT / "docs" / "platforms.md"
HEADER = "| Platform | Spider | URL shapes | Supplies | Evidence |\n|---|---|---|---|---|\n"


def documented_spiders() -> dict[str, type]:
    settings = Settings()
    settings.setmodule("jobspiders.settings")
    return {name: spider for name, spider in platforms(settings).items() if hasattr(spider, "about")}


def renewed(page: str) -> str:
    rows = []
    for name, spider in documented_spiders().items():
        shapes = "<br>".join(f"`{url.removeprefix('https://')}`".replace("|", "\\|") for url in spider.examples)
        about = spider.about
        rows.append(f"| {about.title} | `{name}` | {shapes} | {about.supplies} | {about.evidence} |\n")
    return page.partition(HEADER)[0] + HEADER + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
