"""Is the employer a school, a recruiter or a company? The name decides, not the key it was claimed under."""

import re

from jobspiders.fields.doubts import reconsidering
from jobspiders.fields.employer import clean_name, employer_type
from jobspiders.fields.grounding import Found, Wording, cue, words_of
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import name_employer, read_employer
from jobspiders.items import EmployerType, Job
from jobspiders.pipelines import Stage

_EMPLOYER_KEYS = ("employer_type", "school", "recruiter")


class ReadEmployer(Stage):
    def refine(self, job: Job) -> None:
        read_employer(job)


class ClassifyEmployer(Stage):
    def refine(self, job: Job) -> None:
        # A recruiter comes before a school: where an advert names both, the recruiter is the one who posted it.
        for key in ("company", "recruiter", "school"):
            if key in job.claims:
                claim = job.claims.pop(key)
                with reconsidering(job, key, *(_EMPLOYER_KEYS if key == "company" else ())):
                    if reason := _check(job, key, claim):
                        job.reject(key, claim, reason)


def _check(job: Job, key: str, claim: str) -> str | None:
    """Accept a claimed name, or give the reason not to."""
    name = clean_name(claim)
    if not name or _is_sentence(name):
        return "not_a_name"
    mentions = list(Wording(f"{job.title or ''}\n{advert_text(job)}").find(name))
    if not mentions:
        return "not_in_source"
    mentions = [mention for mention in mentions if _is_whole_name(mention) and not _is_title(mention, job)]
    if not mentions:
        return "not_a_name"
    if not any(name in mention.quote for mention in mentions):
        name = mentions[0].words
    kind = employer_type(name, strict=job.posting.profile.strict_school_names)
    if kind is None:
        return "vague_name"
    if kind == "company" and key != "company":
        return f"not_a_{key}"
    found = next((mention for mention in mentions if _is_employer(mention, kind)), None)
    if found is None:
        return "not_the_employer"
    name_employer(job, name, "model", found.quote)
    if words_of(name) not in (words_of(known or "") for known in (job.company, job.school, job.recruiter)):
        return "already_stated"
    return None if key in ("company", kind) else f"not_a_{key}"


def _is_sentence(name: str) -> bool:
    """Whether the claim runs on from a name into what it does. In Chinese no capital or space shows where one ends."""
    verb = cue("names", "employer_after").search(name, 1)
    return verb is not None and not verb[0].istitle()  # "Elm Special Needs School"


def _is_whole_name(mention: Found) -> bool:
    """Not common words, nor "Elm School" cut out of "Elm School Staffing" or "North Elm School"."""
    if mention.words.islower():
        return False
    following = re.match(r"(?: |-| & )(\w+)", mention.after)
    if following and following[1][0].isupper() and not cue("names", "legal_forms").match(following[1]):
        return False
    # A sentence's first word has a capital whatever it is.
    leading = re.search(r"\w\W+(\w+)(?: |-| & )$", mention.before)
    return not (leading and leading[1][0].isupper()) or _is_introduced(mention)


def _is_title(mention: Found, job: Job) -> bool:
    return words_of(mention.words) == words_of(job.title or "")


def _is_introduced(mention: Found) -> bool:
    return bool(cue("names", "employer_before", then=r"\s*(?:the )?$").search(mention.before))


def _is_employer(mention: Found, kind: EmployerType) -> bool:
    """Adverts are full of products and customers, so a bare name counts only where it is presented as the employer."""
    if cue("names", "other_party").search(mention.before):
        return False
    return bool(
        kind != "company"
        or _is_introduced(mention)
        or cue("names", "employer_after").match(mention.after.lstrip())
        or cue("names", "legal_forms", then=r"\.?$").search(mention.words)
        or cue("names", "legal_forms").match(mention.after.lstrip(" ,"))
    )
