"""The posting that a page shows, with a doubt on each value whose evidence is weak."""

from jobspiders.fields.places import resolve_places
from jobspiders.items import Place, Posting
from jobspiders.page.advert import Advert
from jobspiders.page.company import find_company
from jobspiders.page.cutting import as_html
from jobspiders.page.description import usable
from jobspiders.page.layout import WORK_SECTIONS
from jobspiders.page.passages import has_a_stray_end, is_a_section, is_loosely_joined, passages
from jobspiders.page.place import find_places
from jobspiders.page.witness import share

_AGREEMENT = 0.8  # of each reader's text, that the other must hold too
_NEARBY = 40  # lines


def shown_posting(advert: Advert, employer: str | None = None) -> Posting:
    """`employer` is the name that the markup gives, which spares looking for one."""
    posting = advert.facts.posting()
    doubts = {"description_text": why_text_is_unsure(advert)}
    if advert.title:
        posting.title, doubts["title"] = advert.title.text, advert.title.doubt
    posting.description = as_html(advert.page, advert.body) if advert.body else None
    if not employer and (company := find_company(advert.page, advert.facts, advert.body)):
        posting.company = company.name
        doubts["company"] = None if company.is_sure else "the page names it, but does not say that it is the employer"
    posting.places, doubt = find_places(advert.facts, [employer or posting.company, posting.department])
    doubts["locations"] = doubt or why_places_are_unsure(posting.places)
    posting.doubts |= {name: reason for name, reason in doubts.items() if reason}
    return posting


def why_text_is_unsure(advert: Advert) -> str | None:
    body, second = advert.body, advert.second
    if not body or second is None:
        return None
    start, end = body[0].number - _NEARBY, body[-1].number + _NEARBY
    beside = [line for line in advert.left_out() if start < line.number < end]
    missed = sum(line.prose for line in beside if line.number in second)
    if missed > (1 - _AGREEMENT) * sum(line.prose for line in body):
        return "a second reader takes more of the page for the advert"
    below = sum(line.prose for line in beside if line.number > body[-1].number and line.zone == "main")
    if below > sum(line.prose for line in body) / 2 and not any(line.section in WORK_SECTIONS for line in body):
        return "it has no duties or requirements, and much text follows it"
    # Much of an advert may be lost on the second reader; that matters where nothing else speaks for it.
    parts = passages(advert.page, body)
    ends = [part for part in (parts[0], parts[-1]) if not is_a_section(part) and share(part, second) < 0.5]
    if ends or share(body, second) < _AGREEMENT:
        return "a second reader takes less of the page for the advert"
    if is_loosely_joined(advert.page, parts):
        return "the site's own buttons or links stand within it"
    if has_a_stray_end(advert.page, body):
        return "it goes beyond the block that holds most of it"
    following = usable(advert.page.lines[body[-1].number + 1 : body[-1].number + 4])
    if any(line.prose and line.number in second and line.holder is body[-1].holder for line in following):
        return "more text follows it, which may be the advert's"
    return None


def why_places_are_unsure(places: list[Place]) -> str | None:
    """Free text may hold more than a place, or a place that the gazetteer lacks."""
    for place in places[:20]:
        found = resolve_places([place])
        if any(each["city"] and not each["latitude"] for each in found):
            return "the gazetteer does not know the town"
        words = len((place.city or place.text or "").split())
        if words > 6 * len(found) or ((place.city or words > 3) and not any(each["city"] for each in found)):
            return "the page's words for the place say more than was understood"
    return None
