"""Whether a posting whose source has changed is `updated`: only if the change shows in the record."""

from dataclasses import replace
from typing import Any

from jobspiders.fields.dates import is_relative
from jobspiders.fields.rules import finished_record
from jobspiders.items import Job, Posting
from jobspiders.store import records
from jobspiders.store.fingerprint import package_fingerprint
from jobspiders.text.words import words_of

_BOOKKEEPING = ("updated_at", "provenance", "doubts", "rejected")
_DATES = ("posted_at", "expires_at")
_THE_USERS = ("profile", "default_company", "default_country", "display_name", "logo")


def is_update(job: Job, before: Posting) -> bool:
    """`before` is the source as it was stored."""
    now = job.posting
    unshown = {*_BOOKKEEPING, *(name for name in _DATES if is_relative(getattr(now, name)))}
    is_same_code = before.tracking.read_by == package_fingerprint()
    last = records.unpack(now.tracking.kept.body) if now.tracking.kept else None
    if last and _shown(last, unshown) == _shown(job, unshown):
        return False
    if before.tracking.is_salvaged or before.page_text or now.page_text:  # the rules alone cannot say
        return is_same_code and last is not None
    # Both are read afresh by the rules alone, so that no new setting, rule or model passes for the source's change.
    before = replace(before, **{name: getattr(now, name) for name in _THE_USERS})
    old, new = (finished_record(each, job.max_monthly_cny) for each in (before, now))
    return _shown(old, unshown) != _shown(new, unshown) if is_same_code else _contradicts(old, new)


def _shown(job: Job, unshown: set[str]) -> dict[str, Any]:
    shown = {name: value for name, value in job.as_record().items() if name not in unshown}
    return shown | {"company_logo": (job.company_logo or "").partition("?")[0]}  # often signed anew for each reader


def _contradicts(old: Job, new: Job) -> bool:
    """Another release may read more of a source or less. Only the source makes one stated value replace another."""

    def both_state(name: str) -> bool:
        return old.posting.source_of(name) == new.posting.source_of(name) in ("api", "markup")

    def differ(one: set[Any], other: set[Any]) -> bool:
        return not (one <= other or other <= one)

    def pay(job: Job) -> set[Any]:
        return {(each["min"], each["max"]) for each in (job.salary, *job.other_salaries) if each}

    cities = [{place["city"] for place in job.locations if place["city"]} for job in (old, new)]
    words = [set(words_of(job.description_text or "")) for job in (old, new)]
    return (
        (both_state("title") and words_of(old.title or "") != words_of(new.title or ""))
        or (both_state("description") and differ(*words))
        or (both_state("places") and bool(old.posting.places) and differ(*cities))
        or (both_state("pay") and bool(old.posting.pay and new.posting.pay) and differ(pay(old), pay(new)))
    )
