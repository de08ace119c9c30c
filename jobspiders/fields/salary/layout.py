"""What an amount's place in the advert says of it: its table's header, its label, its section and its scope."""

import re
from dataclasses import replace

from jobspiders.fields.advert import Advert, Line, Scope
from jobspiders.fields.salary.context import Cue, lead_context
from jobspiders.fields.salary.lexicon import PLAIN_WORD, tokenize
from jobspiders.fields.salary.mentions import Mention, find_mentions
from jobspiders.fields.salary.owner import Whose
from jobspiders.fields.salary.regions import names_place
from jobspiders.fields.salary.terms import includes_commission
from jobspiders.text.words import words_of

_HEAD_LINES = 8  # where an advert lists its job's facts without labels
_STEM = 5  # letters that a word shares with its plural
_OTHER_SUBJECTS = ("duties", "requirements", "preferred", "company")
_VARIANTS = frozenset({"kind", "grade", "figure", "job", "net", "depending"})
_LEARNERS = ("train", "appre", "ausbi", "azubi")  # stems of titles whose whole job is training
_LOWEST = re.compile(r"(?i)\b(?:min\w*|low\w*|floor|bottom|entry|from|start\w*|von|od|от)\b|最低|下限")
_STEP = re.compile(r"(?i)(?:step|point|stufe|échelon|trede) ?(?:\d\d?|[a-z])")
_HIGHEST = re.compile(r"(?i)\b(?:max\w*|high\w*|upper|ceiling|end|top|to|bis|do|до)\b|最高|上限")


def mentions_in(advert: Advert, title: str) -> list[Mention]:
    """Every amount in the advert, with all that is known of what it is for."""
    mentions = find_mentions(advert.text)
    if all(mention.context.cue is Cue.DECOY for mention in mentions):
        return mentions
    stems = {word.removesuffix("s")[:_STEM] for word in words_of(title) if len(word) > 2}
    are_totals = includes_commission(advert, title)
    for mention in mentions:
        if mention.context.cue is not Cue.DECOY:
            _place(mention, advert, title, stems)
            mention.context.is_total |= are_totals and mention.context.cue is not Cue.BASE
    return _with_columns_joined(mentions, advert) if "\t" in advert.text else mentions


def _names_job(words: str, stems: set[str]) -> bool:
    return any(word.removesuffix("s")[:_STEM] in stems for word in words_of(words))


def _place(mention: Mention, advert: Advert, title: str, stems: set[str]) -> None:
    context, (start, end) = mention.context, mention.span
    line = advert.line_at(start)
    if _names_job(context.subject, stems) or (not context.subject.isascii() and context.subject in title):
        context.whose = Whose.JOB
    elif context.whose is Whose.UNPROVEN and (line.section.kind == "pay" or names_place(context.subject)):
        context.whose = Whose.UNSAID
    context.in_training &= stems.isdisjoint(_LEARNERS)
    if advert.row_at(start):
        _read_header(mention, advert)
    if line.section.kind == "pay" and context.cue is Cue.NONE and mention.alone and not context.perk:
        _read_label(mention, line.section.named_by, gap=4)
    lead = advert.text[max(advert.sentence_at(start).start, start - 120) : start]
    is_titled = _names_job(lead[-60:], stems)
    context.after_job |= is_titled
    context.is_whole_line = len(line.text) <= len(mention.text) + 2
    context.at_head = line in advert.lines[:_HEAD_LINES]
    context.under_label = context.cue is Cue.NONE and _has_label(line, start) and not context.after_job
    context.of_other_thing = context.under_label and not _names_variant(line.label)
    if context.whose is Whose.UNSAID and context.words_before > 2 and context.in_prose and not is_titled:
        is_duty = line.kind == "item" and line.section.kind == "duties"
        is_own = context.of_reader or (context.cue >= Cue.PAY and not is_duty)
        is_aside = line.section.kind in _OTHER_SUBJECTS and not is_own
        is_doubted = context.cue < Cue.PAY and not context.is_hiring and Scope.OTHERS in advert.scope(start, end)
        context.off_subject = is_aside or is_doubted
    if context.cue < Cue.PAY and advert.sentence_at(start).text.endswith(("?", "？")):
        context.off_subject = True
    if mention.quote not in advert.source:  # it runs across a line break that the reading put back
        mention.quote = advert.quote(start, end) if "\n" not in mention.text else mention.quote


def _has_label(line: Line, start: int) -> bool:
    return any(map(str.isalpha, line.label)) and line.kind != "row" and start >= line.start + line.value_at


def _names_variant(label: str) -> bool:
    """Whether a label could say which of the job's rates this is: "Nights", "Zone B", "RN", "Denver"."""
    tokens = tokenize(label)
    if any(not _VARIANTS.isdisjoint(token.roles) or token.text.isupper() for token in tokens):
        return True
    return all(token.roles is not PLAIN_WORD for token in tokens) or names_place(label)


def _header_of(mention: Mention, advert: Advert) -> str:
    row = advert.row_at(mention.span[0])
    at = mention.span[0] + max(map(mention.text.rfind, "0123456789"))  # its currency or period may have a cell too
    return next((cell.header for cell in (row.cells if row else ()) if cell.start <= at <= cell.end), "")


def _read_header(mention: Mention, advert: Advert) -> None:
    line = advert.line_at(mention.span[0])
    header = _header_of(mention, advert)
    if any(character.isdigit() for character in header):  # the table has no header, only a first row
        return
    first, *others = line.text.split("\t")
    names = [cell for cell in others if not any(map(str.isdigit, cell))]
    mention.alone, mention.label = True, " ".join([header, first, *names])[:300]
    if mention.context.cue < Cue.PAY and not _read_label(mention, header, gap=0):
        _read_label(mention, line.section.heading, gap=4)


def _read_label(mention: Mention, label: str, gap: int) -> bool:
    """Let words that stand elsewhere name the amount. False if they name nothing."""
    tokens = tokenize(label[-200:])
    named = lead_context(tokens, 0, len(tokens))
    mention.context.periods += named.periods
    if named.cue is Cue.NONE or (named.cue is Cue.DECOY and gap):
        return False
    mention.context.cue, mention.context.gap, mention.context.whose = named.cue, gap, Whose.JOB
    return True


def _with_columns_joined(mentions: list[Mention], advert: Advert) -> list[Mention]:
    """The cells of one row under "Minimum" and "Maximum", or under steps, are one range."""
    joined: list[Mention] = []
    lowest: int | None = None
    for mention in mentions:
        header = "" if mention.is_range else _header_of(mention, advert)
        is_step = _STEP.fullmatch(header) is not None
        if lowest is not None and (is_step or _HIGHEST.search(header)):
            low = joined[lowest]
            is_same_row = advert.line_at(low.span[0]) is advert.line_at(mention.span[0])
            if is_same_row and low.low and mention.high and low.low <= mention.high:
                span = (low.span[0], mention.span[1])
                words = advert.text[span[0] : span[1]]
                period = low.period or mention.period
                joined[lowest:] = [replace(low, high=mention.high, period=period, span=span, text=words)]
                lowest = lowest if is_step else None
                continue
        if is_step or _LOWEST.search(header):
            lowest = len(joined)
        joined.append(mention)
    return joined
