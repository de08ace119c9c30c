"""Finds the advert in a page's text from the model's pointers. The words themselves are always the page's."""

from html import escape

from jobspiders.extract.richtext import rich_text
from jobspiders.fields.title import clean_title
from jobspiders.items import Job
from jobspiders.pipelines.grounding import occurrences
from jobspiders.pipelines.rules import fill_description

MIN_DESCRIPTION_CHARACTERS = 80


def advert_text(job: Job) -> str:
    """The text that claims are checked against. Of a whole page: from the title to the end of the description."""
    page = job.posting.page_text
    if job.description_text or not page:
        return job.description_text or ""
    if (span := _description_span(job, page)) is None:
        return ""
    titles = occurrences(job.title or job.claims.get("title", ""), page[: span[0]])
    return page[max((title.start for title in titles), default=span[0]) : span[1]]


def accept_title(job: Job) -> None:
    claim = job.claims.pop("title")
    found = [each for each in occurrences(claim, job.posting.page_text or "") if "\n" not in each.words]
    if not found:
        job.reject("title", claim, "not_in_source")
        return
    best = min(found, key=lambda each: len(each.quote))
    job.fill("title", clean_title(claim if claim in best.quote else best.words), "model", best.quote)


def accept_description(job: Job) -> None:
    page = job.posting.page_text or ""
    span = _description_span(job, page)
    pointers = " ... ".join(job.claims.pop(key, "") for key in ("description_start", "description_end"))
    if span is None:
        job.reject("description", pointers, "not_in_source")
        return
    lines = page[span[0] : span[1]].splitlines()
    description = rich_text("".join(f"<p>{escape(line)}</p>" for line in lines), job.url)
    fill_description(job, description, "model", f"{lines[0][:80]} ... {lines[-1][-80:]}")


def _description_span(job: Job, page: str) -> tuple[int, int] | None:
    """Whole lines, from the one with the claimed first words to the one with the last."""
    first = next(occurrences(job.claims.get("description_start", ""), page), None)
    if first is None:
        return None
    start = page.rfind("\n", 0, first.start) + 1
    ends = (each.end for each in occurrences(job.claims.get("description_end", ""), page))
    end = next((end for end in ends if end >= first.end), None)
    if end is None:
        return None
    end += len(page[end:].partition("\n")[0])
    return (start, end) if end - start >= MIN_DESCRIPTION_CHARACTERS else None
