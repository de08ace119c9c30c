"""Fields that each employer adds and names for itself, so that only a label says what one holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Pay, Place, Posting, Source, filled_from
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import key

MAX_FACT = 150  # characters; a longer value is prose, unless it lists places
_PLURAL_OR_REMARK = re.compile(r"\([^()]*\)")
_FIGURE = re.compile(r"[^\D0]")  # an unused field holds "0.00" or "N/A"


@lru_cache(maxsize=1024)
def fact_named(label: str) -> str | None:
    """The kind of fact that a label stands for, as page_facts.toml names it, or a part of pay such as `pay_min`."""
    folded = key(_PLURAL_OR_REMARK.sub("", label))
    words, ours = folded.split(), vocabulary("tenant_labels")
    if folded in _facts_by_label() or not 0 < len(words) <= 5:
        return _facts_by_label().get(folded)
    if words[-1] == "currency":
        return "pay_currency"
    said = {name for name, cues in ours["pay"].items() if set(cues) & set(words)}
    if said in ({"words", "min"}, {"words", "max"}):
        return "pay_min" if "min" in said else "pay_max"
    if said == {"words"} and words[-1] in ours["pay_endings"]:
        return "pay"
    return next((name for name, endings in ours["last_word"].items() if words[-1] in endings), None)


def posting_from_fields(
    fields: Iterable[tuple[str, object]], source: Source = "selector", *, day_first: bool | None = None
) -> Posting:
    """The facts among (label, value) pairs. The first of a kind wins, but every place and pay counts.

    `day_first` settles dates such as 3/4/2026, on a platform that writes them only one way.
    """
    values: defaultdict[str, list[str]] = defaultdict(list)
    figures: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for label, value in fields:
        name, text = fact_named(label), plain_text(value)
        if text and text.lower() in vocabulary("tenant_labels")["yes"] and _names_a_workplace(label):
            name, text = "workplace", label
        if name and text and (len(text) <= MAX_FACT or name == "place"):
            values[name].append(text)
            if name.startswith("pay") and _FIGURE.search(text):
                figures[name].append((label.strip(" :"), text))
    first = {name: texts[0] for name, texts in values.items()}.get

    def date(name: str) -> str | None:
        return first(name) if day_first is None else iso_date(first(name), day_first=day_first)

    places = [Place(text, country=first("country")) for text in values["place"]]
    if first("city") or not places:
        places.insert(0, Place(None, first("city"), first("region"), first("country")))
    return Posting(
        source=source,
        title=first("title"),
        company=first("company"),
        department=first("department"),
        places=[place for place in places if place != Place()],
        workplace=first("workplace"),
        employment_type=", ".join(filter(stated_employment_type, values["employment_type"])) or None,
        pay=_pay(figures, first("pay_currency")),
        posted_at=date("posted_at"),
        updated_at=date("updated_at"),
        expires_at=date("expires_at"),
    )


def merged(posting: Posting, other: Posting | None) -> Posting:
    """`filled_from`, except that the longer list of places wins: markup often has only the first."""
    has_fewer = other and len(other.places) > len(posting.places)
    return filled_from(replace(posting, places=[]) if has_fewer else posting, other)


def _pay(figures: Mapping[str, list[tuple[str, str]]], currency: str | None) -> list[Pay]:
    """A label goes with its figures, as it may hold the period ("Hourly rate") or mark an extra ("Overtime pay")."""
    written = [Pay(currency=currency, text=f"{label}: {text}") for label, text in dict.fromkeys(figures["pay"])]
    (low_label, low), (high_label, high) = (next(iter(figures[name]), (None, None)) for name in ("pay_min", "pay_max"))
    if (low and high) or ((low or high) and not written):
        return [Pay(low, high, currency, text=low_label or high_label)]
    return written


def _names_a_workplace(label: str) -> bool:
    """As "Remote worker" does, and "Eligible for remote work" does not."""
    words = label.strip(" :?").split()
    return 0 < len(words) <= 2 and bool(stated_workplace(words[0])) and "eligib" not in label.lower()


@cache
def _facts_by_label() -> dict[str, str]:
    from jobspiders.page.words import entry, phrases

    common = {label: name for name in entry("facts.labels") for label in phrases(f"facts.labels.{name}").entries}
    return common | {label: name for name, labels in vocabulary("tenant_labels")["whole"].items() for label in labels}
