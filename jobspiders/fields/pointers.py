"""Finds the advert in a page's text from the model's pointers. The words themselves are always the page's."""

from html import escape

from jobspiders.fields.grounding import Wording, cue, orders_in, words_of
from jobspiders.fields.rules import fill_description
from jobspiders.fields.title import clean_title
from jobspiders.items import Job
from jobspiders.text.richtext import rich_text

MIN_DESCRIPTION_CHARACTERS = 80
_POINTER_WORDS = 8

Span = tuple[int, int]


def advert_text(job: Job) -> str:
    """The text that claims are checked against. A sentence that tells a model what to answer supports nothing."""
    text = job.pointed_text or job.description_text or ""
    for order in orders_in(text):
        text = text.replace(order, "")
    return text


def description_span(job: Job) -> Span | None:
    """Where the page has the description: as the model points to it, or else as it was read."""
    page = job.posting.page_text or ""
    if span := _pointed_span(job, page):
        return span
    words = (job.description_text or "").split()
    return _span(page, " ".join(words[:_POINTER_WORDS]), " ".join(words[-_POINTER_WORDS:]))


def whole_advert(job: Job, span: Span | None) -> str:
    """Of a whole page: from the title to the end of the description."""
    page = job.posting.page_text or ""
    if span is None:
        return job.description_text or ""
    titles = Wording(page[: span[0]]).find(job.title or "")
    head = page[max((title.start for title in titles), default=span[0]) : span[0]]
    return head + (job.description_text or page[span[0] : span[1]])


def accept_title(job: Job, span: Span | None) -> None:
    page = job.posting.page_text or job.description_text or ""
    claim = job.claims.pop("title")
    mentions = list(Wording(page).find(claim))
    end = span[1] if span else len(page)
    # What follows the description is other jobs, and plain words inside a sentence are not a title.
    titles = [each for each in mentions if each.start < end and not (each.words.islower() and each.before)]
    titles = [each for each in titles if not any(each.words in order for order in orders_in(each.quote))]
    if not titles or cue("page", "not_titles").fullmatch(" ".join(words_of(claim))):
        job.reject("title", claim, "not_a_title" if mentions else "not_in_source")
        return
    best = min(titles, key=lambda each: len(each.quote))
    is_whole_line = words_of(best.quote) == words_of(claim)
    title = best.quote if is_whole_line else claim if claim in best.quote else best.words
    job.fill("title", clean_title(title), "model", best.quote)


def accept_description(job: Job) -> None:
    page = job.posting.page_text or ""
    span = _pointed_span(job, page)
    pointers = " ... ".join(job.claims.pop(key, "") for key in ("description_start", "description_end"))
    if span is None:
        job.reject("description", pointers, "not_in_source")
        return
    lines = page[span[0] : span[1]].splitlines()
    description = rich_text("".join(f"<p>{escape(line)}</p>" for line in lines), job.posting.url)
    fill_description(job, description, "model", f"{lines[0][:80]} ... {lines[-1][-80:]}")


def _pointed_span(job: Job, page: str) -> Span | None:
    return _span(page, job.claims.get("description_start", ""), job.claims.get("description_end", ""))


def _span(page: str, first_words: str, last_words: str) -> Span | None:
    """Whole lines, from the one with the first words to the one with the last."""
    advert = Wording(page)
    first = next(advert.find(first_words, across_lines=True), None)
    if first is None:
        return None
    start = page.rfind("\n", 0, first.start) + 1
    ends = (each.end for each in advert.find(last_words, across_lines=True))
    end = next((end for end in ends if end >= first.end), None)
    if end is None:
        return None
    end += len(page[end:].partition("\n")[0])
    return (start, end) if end - start >= MIN_DESCRIPTION_CHARACTERS else None
