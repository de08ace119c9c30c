"""The shared reading of an advert."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.advert import Advert, Scope
from jobspiders.fields.advert.numbers import count_before
from jobspiders.fields.plain import FIELDS
from jobspiders.fields.rules import read_fields
from jobspiders.items import Job, Place, Posting
from jobspiders.text.words import Phrases, aligned


def test_sections_follow_headings_that_are_only_typed():
    text = (
        "We make kites.\nWHAT YOU WILL DO\n• Sew\nCustomer Experience\n• Smile\nRequirements:\n• A needle\n"
        "Nice to have\n• A thimble\nWir bieten\n• Tea\nWrite to us, and we will answer within the week."
    )
    kinds = {line.text: line.section.kind for line in Advert(text).lines}
    assert [kinds[text] for text in ("We make kites.", "Sew", "A needle", "A thimble", "Tea")] == [
        *(None, "duties", "requirements", "preferred", "benefits")
    ]
    assert kinds["Write to us, and we will answer within the week."] is None


def test_labels_and_table_rows():
    advert = Advert("Job type: Part-time\n【勤務地】東京\nStart\nIn May\nCity\tPay\nReno\t$20")
    assert {"job type": "Part-time", "勤務地": "東京", "start": "In May"}.items() <= {
        each.key: each.value for each in advert.labels
    }.items()
    assert [(cell.header, cell.text) for cell in advert.rows[0].cells] == [("City", "Reno"), ("Pay", "$20")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("We sew.RequirementsStrong handsAbility to lift", "We sew.|Requirements|Strong hands|Ability to lift"),
        ("A degree is preferred.3-4 years of sewing", "A degree is preferred.|3-4 years of sewing"),
        ("Type: Full-timeHours: 40", "Type: Full-time|Hours: 40"),
        ("Preferred Education and Experience: A degree: any", "Preferred Education and Experience: A degree: any"),
        ("You know PowerShell, JavaScript and macOS, e.g.Ph.D", "You know PowerShell, JavaScript and macOS, e.g.Ph.D"),
    ],
)
def test_lost_line_breaks_are_put_back(text, lines):
    assert Advert(text).text.split("\n") == lines.split("|")


@pytest.mark.parametrize(
    ("sentence", "scope"),
    [
        ("You need a [van].", Scope.STATED),
        ("We give no car, phone or [van].", Scope.DENIED),
        ("The job is not [remote].", Scope.DENIED),
        ("A [van] is not required.", Scope.DENIED),
        ("We have no car, but you get a [van].", Scope.STATED),
        ("Not only a [van] is needed.", Scope.STATED),
        ("Você terá experiência no desenvolvimento com [Python] e outras linguagens de programação.", Scope.STATED),
        ("Anywhere except Ohio, Iowa and [Texas].", Scope.EXCLUDED),
        ("A [van] is a plus.", Scope.PREFERRED),
        ("A [car] is required, a van preferred.", Scope.STATED),
        ("Four [years] of law, with a focus on land preferred.", Scope.STATED),
        ("A [degree] (MBA preferred).", Scope.STATED),
        ("[英語]ができる方歓迎", Scope.PREFERRED),
        ("A [$500] allowance.", Scope.PERK),
        ("You will supervise [remote] fitters.", Scope.OTHERS),
        ("Some roles are [remote].", Scope.CONDITIONAL),
    ],
)
def test_scope(sentence, scope):
    start, end = sentence.index("["), sentence.index("]") - 1
    assert Advert(sentence.replace("[", "").replace("]", "")).scope(start, end) == scope


@pytest.mark.parametrize(
    ("words", "count"),
    [
        *[("3-5 ", (3, 5)), ("three to five ", (3, 5)), ("two (2) ", (2, 2)), ("1,5 ", (1.5, 1.5)), ("两", (2, 2))],
        *[("5 or more ", (5, 5)), ("Grade 7, 9 ", (9, 9)), ("many ", None), ("3\n", None)],
    ],
)
def test_a_count_before_its_unit(words, count):
    found = count_before(f"{words}years", aligned(f"{words}years"), len(words))
    assert (found and found[:2]) == count


def test_phrases_match_whole_words_compounds_and_unspaced_scripts():
    phrases = Phrases({"school": ["*schule", "学校"], "art": ["art", "fine art"]}, aligned)
    assert phrases.meanings("Grundschule, smart FINE-Art, 国际学校art") == ["school", "art", "school", "art"]


def unread(text, title="Team Member"):
    own = dict.fromkeys(("workplace", "employment_type", "seniority", "experience", "education"), title)
    job = Job.of(Posting(posting_id=1, url="", places=[Place(title)], skills=[title], **own))
    job.title, job.description_text = title, text
    return job


CLAIMS = {"text": "remote", "number": 3, "flag": True, "list": "Python"}
PIECES = [
    *("This role is ", "not ", "remote", "hybrid ", "office ", "3 days ", "a week", "full-time", "39h", "CDI", "5+ "),
    *("years ", "experience ", "degree ", "MS ", "visa sponsorship", "Go", "C++", ".NET", "Requirements", "Benefits"),
    *(":", "\n", "\t", "• ", ". ", "*", "(", ")", ", ", "?", "²", "٣", "İ", "ß", "两年", "【", "】", "\x00", "1.", " "),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@given(texts, texts)
def test_any_text_is_read_and_every_quote_is_its_own(text, title):
    job = unread(text, title)
    read_fields(job)
    source = "".join(f"{title}{text}".split())
    for evidence in job.provenance.values():
        assert all("".join(line.split()) in source for line in (evidence["quote"] or "").split("\n"))
    for field in FIELDS:
        assert (
            not field.values
            or job.lacks(field.name)
            or field.kind == "list"
            or getattr(job, field.name) in field.values()
        )
        quote = field.support and field.support(CLAIMS[field.kind], job)
        assert "".join((quote or "").split()) in source


@given(texts)
def test_lines_and_sentences_lie_where_their_offsets_say(text):
    advert = Advert(text)
    assert len(advert.folded) == len(advert.text) and "".join(advert.text.split()) == "".join(text.split())
    assert all(advert.text[each.start : each.end] == each.text for each in (*advert.lines, *advert.sentences))


@pytest.mark.parametrize(
    "unit",
    [
        "remote ",
        "Location:\n",
        "Requirements: a, ",
        "3 years ",
        "aB",
        "a",
        "(",
        "MS degree Go, ",
        "• x\n",
        "A. ",
        "年",
        "x:\n",
    ],
)
def test_time_grows_in_step_with_the_text(unit):
    def seconds(size):
        job, started = unread(unit * (size // len(unit))), time.process_time()
        read_fields(job)
        return time.process_time() - started

    seconds(100)
    assert seconds(30_000) < 25 * seconds(3000) + 0.1
