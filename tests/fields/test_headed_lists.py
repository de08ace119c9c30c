import pytest

from jobspiders.fields.lists import MOST_ITEMS
from jobspiders.fields.placeholders import LONGEST_PHRASE
from tests.adverts import job_from

HEADINGS = {
    "requirements": ["What you’ll bring", "Dein Profil", "Requisitos:", "任职要求", "Required and preferred skills"],
    "benefits": ["Perks & Benefits", "Wir bieten", "Ce que nous offrons", "福利待遇", "What's in it for you?"],
    None: ["Responsibilities", "Preferred qualifications", "Essential functions", "Required documents"],
}


def lists(description):
    job = job_from(description)
    return job.requirements, job.benefits


@pytest.mark.parametrize(("heading", "name"), [(h, name) for name, headings in HEADINGS.items() for h in headings])
def test_headings(heading, name):
    job = job_from(f"<h3>{heading}</h3><ul><li>A van</li></ul>")
    found = {key: (getattr(job, key), job.provenance[key]["quote"]) for key in HEADINGS if key in job.provenance}
    assert found == ({name: (["A van"], heading)} if name else {})


@pytest.mark.parametrize(
    ("description", "requirements", "benefits"),
    [
        (
            "<h2>Benefits</h2><h3>Norway</h3><li>Skis</li><h2>Skills</h2><h3>Nice to have</h3><li>Latin</li>",
            [],
            ["Skis"],
        ),
        ("<p>You need:<br>A van<br>A map<br><b>Perks</b><br>Tea<br>Cake</p>", ["A van", "A map"], ["Tea", "Cake"]),
        ("<h3>Perks</h3><p>We look after you.</p><ul><li>Tea</li></ul><p>Write to us by May.</p>", [], ["Tea"]),
        ("Skills\n• Either of:\n• Welding;\n• n/a\nEducation\n• Welding\n• A diploma", ["Welding", "A diploma"], []),
        ("任职要求：\n1、本科\n2、英语", ["本科", "英语"], []),
        ("Requirements: BA degree, a clean record, TEFL", ["BA degree", "a clean record", "TEFL"], []),
        ("Requirements: a degree in law, history or art", ["a degree in law, history or art"], []),
        ("<h3>Qualifications</h3><p>You have run a kiln before.</p>", ["You have run a kiln before."], []),
        (
            "Our kilns never rest.RequirementsStrong armsExperience of glazing",
            ["Strong arms", "Experience of glazing"],
            [],
        ),
        ("Desired skills\n• Glazing\n• Throwing", ["Glazing", "Throwing"], []),
        (
            "Made for this\n• Experience of kilns\n• Able to lift\n• A van",
            ["Experience of kilns", "Able to lift", "A van"],
            [],
        ),
        ("Pay\n• £30,000\n• Free lunch\n• A pension", [], ["Free lunch", "A pension"]),
        ("Requirements\n• No degree required\n• A van\n• A licence is not needed", ["A van"], []),
        ("Benefits\n• Tea\n• No weekends\n• Housing is not provided\n• Levels: Student", [], ["Tea", "No weekends"]),
        ("We would like you to hold a diploma, and we give you a free flat.", [], []),
    ],
)
def test_lists_however_they_are_laid_out(description, requirements, benefits):
    assert lists(description) == (requirements, benefits)


def test_a_long_item_ends_with_a_sentence_or_is_marked_as_cut():
    sentence = "You have " + "fired and glazed and " * 6 + "sold pots."
    whole, cut = lists(f"Requirements\n• {sentence} {sentence}\n• {sentence[:-1]} {sentence}")[0]
    assert whole == sentence
    assert cut.endswith("…") and len(cut) <= LONGEST_PHRASE


def test_items_are_few_and_distinct():
    items = "".join(f"<li>Perk {number // 2}</li>" for number in range(200))
    assert lists(f"<h3>Perks</h3><ul>{items}</ul>")[1] == [f"Perk {number}" for number in range(MOST_ITEMS)]
