"""Whether a page's heading and text are one job's, or a list's, an article's or a careers page's."""

from collections import Counter, defaultdict
from typing import Literal

from jobspiders.items import Posting
from jobspiders.page.advert import Advert
from jobspiders.page.labels import is_labelled
from jobspiders.page.layout import CORE_SECTIONS, WORK_SECTIONS
from jobspiders.page.refusals import awaits_content, is_a_form
from jobspiders.page.signs import JOB_NUMBER, Signs
from jobspiders.page.title import has_generic_name, leads_elsewhere, names_a_role
from jobspiders.page.words import letters, phrases
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import key as word_key

Verdict = Literal["yes", "perhaps", "no"]

# How many of the signs that `Signs.count` lists.
_SURE = 4
_ENOUGH = 3
_ENOUGH_BESIDE_A_LIST = 6
_ENOUGH_FOR_AN_ENTRY = 9  # for what looks like one entry of a list


def is_a_job(advert: Advert, *, beside_a_list: bool) -> Verdict:
    linked = sum(line.href is not None for line in advert.body)
    if not advert.title or sum(line.width for line in advert.body) < 60 or linked > len(advert.body) / 2:
        return "no"
    signs = Signs(advert, advert.title)
    if any(
        is_other(signs) for is_other in (_is_an_entry, _is_a_form, _denies_any_opening, _is_a_lookalike, _is_a_showcase)
    ):
        return "no"
    is_built_as_one = _is_built_as_an_advert(signs)
    if not (is_built_as_one or _is_worded_as_an_advert(signs)):
        return "no"
    count = signs.count()
    if count < (_needed_beside_a_list(signs) if beside_a_list else _ENOUGH - (is_built_as_one and signs.is_foreign)):
        return "no"
    return "yes" if count >= _SURE and _is_about_one_job(signs) else "perhaps"


def is_plainly_another(stated: Posting, advert: Advert) -> bool:
    """Whether the page is named for one whole advert and marks up another, as when a template holds the markup."""
    page, title = advert.page, letters(stated.title)
    if not (title and advert.title and advert.title_line and advert.title_line.heading == 1):
        return False
    own, names = letters(advert.title.text), letters(" ".join(page.titles))
    if own in title or own not in names or title in names or not names_a_role(advert.title.text):
        return False
    shown = "".join(letters(line.text) for line in page.content)
    said = letters(plain_text(stated.description or ""))
    is_shown = title in shown or any(said[at : at + 40] in shown for at in (0, len(said) // 2))
    return not is_shown and {line.section for line in advert.body} >= WORK_SECTIONS


def is_one_of_several(advert: Advert) -> bool:
    """Whether the page sets out several jobs, under like headings, and is named after none of them."""
    page, title = advert.page, advert.title
    is_role = bool(title and names_a_role(title.text))
    is_named = bool(title and any(letters(title.text) in letters(name) for name in page.titles))
    is_addressed = bool(title and f" {word_key(title.text)} " in f" {page.address} ")
    if (is_named or is_addressed) and is_role:
        return False
    repeats = Counter(line.key for line in page.content if line.section in CORE_SECTIONS and not line.hidden)
    if not is_named and max(repeats.values(), default=0) > 3 and not JOB_NUMBER.search(page.address):
        return True
    with_facts = set()
    has_sections: dict[object, dict[str, bool]] = defaultdict(dict)  # for each job's heading, by its tag
    heading = None
    for line in page.content:
        if line.section in WORK_SECTIONS and heading:
            has_sections[heading.block.tag][heading.key] = True
        elif (line.heading or line.block.tag in ("summary", "button")) and line.width < 100 and names_a_role(line.text):
            heading = line
            has_sections[line.block.tag].setdefault(line.key, False)
        elif heading and line.number - heading.number < 4 and is_labelled(line):
            with_facts.add(heading.key)
    for jobs in has_sections.values():
        is_among_them = advert.title_line is not None and advert.title_line.key in jobs
        in_full = sum(jobs.values()) > 1 and (is_among_them or not is_role)
        are_many = len(jobs) > 2 or len(with_facts & jobs.keys()) > 1
        in_brief = is_among_them and are_many and not any(jobs.values()) and not JOB_NUMBER.search(page.address)
        if in_full or in_brief:
            return True
    return False


def _is_built_as_an_advert(signs: Signs) -> bool:
    """By its structure, which needs at most the word for "job" or for the trade."""
    if not signs.is_one_thing:
        return False
    if signs.is_foreign and (signs.is_about_jobs or signs.is_styled_as_a_job or signs.takes_applications):
        has_a_number = signs.has_an_id and signs.is_about_jobs
        if signs.lists or signs.pairs > 1 or has_a_number or signs.takes_applications:
            return True
    # A team's page is named in one word, and speaks of hiring too.
    is_a_jobs_name = signs.is_role or signs.turns_of_phrase > (1 if " " in signs.name else 3)
    return signs.is_addressed and is_a_jobs_name and signs.prose > 100 and not awaits_content(signs.page)


def _is_worded_as_an_advert(signs: Signs) -> bool:
    """A careers page has many of the words too, under a slogan, a team's name or a testimonial's speaker."""
    title, sections, applies = signs.title, signs.sections, bool(signs.facts.apply_links)
    if sections >= WORK_SECTIONS:
        # A colleague's profile lists duties and degrees too.
        return signs.is_role or signs.is_about_jobs or signs.takes_applications or signs.turns_of_phrase > 3
    if not signs.is_role and not signs.labels and (signs.is_a_front or (title.confirmed and not signs.is_one_thing)):
        return False
    has_a_voice = sections & CORE_SECTIONS or signs.turns_of_phrase or signs.labels
    if not (has_a_voice or (signs.has_terms and signs.prose > 150) or any(line.listed for line in signs.body)):
        return False  # a job's heading, over text that is only the site's
    is_about_hiring = signs.is_about_jobs or signs.is_styled_as_a_job or signs.takes_applications or signs.has_terms
    if not (is_about_hiring or signs.labels or sections & WORK_SECTIONS or signs.turns_of_phrase > 1):
        return False  # a trade's name alone is any article's
    if not (signs.is_role or title.confirmed or signs.labels or signs.has_an_id or applies):
        return False  # nothing ties the text to one job
    has_substance = bool(sections & WORK_SECTIONS) or len(signs.labels) > 1 or signs.has_an_id
    has_substance |= signs.is_named and (signs.has_terms or ("role" in sections and signs.takes_applications))
    has_substance |= signs.is_role and signs.lists > 1 and signs.takes_applications and not signs.is_a_front
    if signs.is_named or not has_generic_name(signs.page):
        return signs.is_role or (has_substance and (signs.is_about_jobs or applies or signs.turns_of_phrase > 2))
    if signs.is_role:
        return has_substance or (signs.turns_of_phrase > 2 and "," not in title.text)
    return signs.has_an_id or len(signs.labels) > 2


def _is_about_one_job(signs: Signs) -> bool:
    """A small employer may set out its one job on its careers page; more often such a page only invites."""
    if signs.is_a_front:
        return signs.is_role and bool(signs.sections & WORK_SECTIONS)
    return signs.is_role or signs.sections >= WORK_SECTIONS or bool(signs.labels) or signs.has_an_id or signs.is_foreign


def _is_an_entry(signs: Signs) -> bool:
    """Whether the title leads to the job's own page, or is one of several on a page that is named for none."""
    page, line = signs.page, signs.title.line
    if line is None or (signs.title.confirmed and not signs.is_a_front) or signs.sections >= WORK_SECTIONS:
        return False
    if sum(bool(each.heading) and leads_elsewhere(page, each) for each in signs.body) > 1:
        return True
    shown = (each for each in page.content if each.key != line.key and not each.hidden and each.width < 100)
    alike = [each for each in shown if (each.block.tag, each.heading) == (line.block.tag, line.heading)]
    if leads_elsewhere(page, line):
        return any(leads_elsewhere(page, each) for each in alike if each.heading or names_a_role(each.text))
    return signs.is_a_front and any(each.stands_out and names_a_role(each.text) for each in alike)


def _is_a_form(signs: Signs) -> bool:
    """A page to apply on has the job's title, and a few words over many fields."""
    says_more = signs.sections & CORE_SECTIONS or signs.lists or signs.labels or signs.turns_of_phrase > 2
    return not says_more and signs.prose <= 300 and is_a_form(signs.page)


def _denies_any_opening(signs: Signs) -> bool:
    """ "We have no vacancies at present", over an account of the people whom the employer tends to hire."""
    if signs.has_an_id or (signs.is_role and signs.title.confirmed and signs.sections & WORK_SECTIONS):
        return False
    shown = (line for line in signs.page.content[:500] if line.zone == "main" and not line.hidden and line.width < 400)
    return any(phrases("lists.notices.none_open").occur_in(line.key) for line in shown)


def _is_a_lookalike(signs: Signs) -> bool:
    """Careers advice, templates, courses and CVs have duties and skills too; a receipt has a job's title."""
    page, body, text, facts = signs.page, signs.body, signs.text, signs.facts
    if not signs.sections and phrases("refusals.lookalikes.receipts").occur_in(text[:200]):
        return not (signs.labels or facts.apply_links or len(text) > 400)
    if signs.has_an_id or signs.labels & {"expires_at", "employment_type"}:
        return False
    voice = phrases("refusals.lookalikes.first_person")
    opening = next((line.key for line in body if line.prose), "")
    if voice.occur_in(opening) and voice.count_in(text) > 1 and not facts.apply_links:
        return not facts.posting().pay
    wording = phrases("refusals.lookalikes.phrases")
    headings = " ".join([*map(word_key, page.titles[:1]), *(line.key for line in body if line.stands_out)])
    is_filed_so = phrases("refusals.lookalikes.addresses").occur_in(page.address.replace("human resources", ""))
    # The prose counts once at most, as a board may add a line of advice to any advert.
    in_prose = any(wording.occur_in(line.key) for line in body[:300] if not line.stands_out)
    return wording.count_in(headings) + is_filed_so + in_prose > 1


def _is_a_showcase(signs: Signs) -> bool:
    """A team's page or an agency's offer names a trade, but takes no application and sends the reader on."""
    if signs.takes_applications or signs.labels or signs.has_an_id:
        return False
    if signs.name.startswith(tuple(f"{each} " for each in phrases("refusals.lookalikes.offers").entries)):
        return True
    below = signs.page.lines[signs.body[-1].number :][:4]
    sends_on = any(line.href and phrases("refusals.lookalikes.onward").occur_in(line.key) for line in below)
    names = " ".join([signs.page.address, signs.name])
    return sends_on and phrases("refusals.lookalikes.groups").occur_in(names.replace("careers ", "", 1))


def _needed_beside_a_list(signs: Signs) -> float:
    """Most jobs link to others; only a page that is not plainly about this one has more to prove."""
    title, line = signs.title, signs.title.line
    is_a_heading = line is not None and (line.href is None or line.heading == 1)
    is_in_full = is_a_heading and title.confirmed and signs.sections >= WORK_SECTIONS
    if phrases("sections.headings.plurals").occur_in(signs.name):
        between = signs.page.lines[line.number if line else 0 : signs.body[-1].number]
        entries = sum(each.href is not None and names_a_role(each.text) for each in between)
        return _ENOUGH if is_in_full and entries < 3 else float("inf")
    is_in_full |= is_a_heading and signs.lists > 1 and (signs.is_addressed or (signs.is_one_thing and signs.is_foreign))
    has_text = signs.has_an_id or signs.turns_of_phrase > 1 or signs.prose > 200
    if is_in_full or (is_a_heading and has_text and title.confirmed + signs.is_role + signs.has_an_id > 1):
        return _ENOUGH
    is_an_entry = not is_a_heading or len(signs.facts.apply_links) > 3
    return _ENOUGH_FOR_AN_ENTRY if is_an_entry and not signs.has_an_id else _ENOUGH_BESIDE_A_LIST
