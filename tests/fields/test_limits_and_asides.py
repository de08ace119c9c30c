"""Words that limit a statement, or only stand beside it. Each case is a whole invented advert."""

import pytest

from jobspiders.fields.employer import employer_type, stated_name
from jobspiders.fields.rules import finished_record
from jobspiders.items import Place, Posting

DUTIES = "Responsibilities\nFold the sails\nStitch the seams\nPack the orders\nSweep the loft"
NEEDS = ["Must hold a driving licence", "Two years of sewing experience", "Ability to read patterns"]


def record(text="", place="Tulsa, OK", title="Sailmaker", **values):
    html = text if text.startswith("<") else "".join(f"<p>{line}</p>" for line in text.split("\n"))
    return finished_record(
        Posting(
            posting_id=1, url="https://jobs.example/1", title=title, description=html, places=[Place(place)], **values
        )
    )


def pay(text, **values):
    salary = record(text, **values).salary
    return salary and (salary["min"], salary["max"], salary["period"])


def table(heads, cells):
    rows = (f"<tr><{tag}>{f'</{tag}><{tag}>'.join(row)}</{tag}></tr>" for tag, row in (("th", heads), ("td", cells)))
    return f"<h3>Salary</h3><table>{''.join(rows)}</table>"


@pytest.mark.parametrize(
    "text",
    [
        "You will be paid $13 per hour during the three-week orientation.",
        "You receive $13/hr for the first month of training.",
        "Paid monthly team meetings $28/hr",
        "Compensation of $1,800 per signed client.",
        "You'll earn: $400 for every 5 signups",
        "Commission only (a small order may bring $1,500 in compensation and a big one $24,000)",
        "You'll draft offers with salaries from $80,000 to $160,000.",
        "The crew you lead earns $18 - $21 per hour.",
    ],
)
def test_a_sum_that_is_not_the_jobs_rate(text):
    assert pay(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Training pay is $14/hour. After training, pay is $20/hour.", (20, 20, "hour")),
        ("Pay: $14 per hour while in training, then $20 per hour.", (20, 20, "hour")),
        ("Pay: $20 per hour during and after training", (20, 20, "hour")),
        ("Pay: $48 per client session", (48, 48, None)),
        ("Pay: $26 per 50-minute lesson", (26, 26, None)),
        ("Day or hourly work, rate of pay $38-$44 hr", (38, 44, "hour")),
        ("Salary: $42-47KDental cover", (42000, 47000, "year")),
        ("Salary: $1 12,000 - $130,000", (112000, 130000, "year")),
        ("Salary: low $60,000s to mid $70,000s", (60000, 70000, "year")),
        ("Salary: T1 $51,000 - T5 $63,000", (51000, 63000, "year")),
        ("Salary: Curator I $51,000 to Curator II $63,000", (51000, 63000, "year")),
        ("Salary: $51,000 on entry, rising each year to $63,000", (51000, 63000, "year")),
        (table(["Step 1", "Step 2", "Step 3"], ["$51,000", "$57,000", "$63,000"]), (51000, 63000, "year")),
        (table(["Currency", "Min", "Max", "Paid"], ["USD", "51,000", "63,000", "Annual"]), (51000, 63000, "year")),
    ],
)
def test_the_jobs_rate(text, expected):
    assert pay(text) == expected


def test_a_trainees_rate_is_the_jobs():
    assert pay("Pay: $16 per hour during training", title="Trainee Rigger") == (16, 16, "hour")


def test_a_training_rate_gives_way_in_japanese():
    assert pay("研修期間は時給1,100円です。\n給与\n月給24万円", place="Osaka, Japan") == (240000, 240000, "month")


@pytest.mark.parametrize(
    ("text", "place"), [("Sueldo: S/ 2,100 hasta S/ 2,900", "Lima, Peru"), ("Bér: 2100 €-tól 2900 €-ig", "Vienna")]
)
def test_a_range_keeps_both_bounds(text, place):
    assert pay(text, place=place)[:2] == (2100, 2900)


@pytest.mark.parametrize(
    ("rest", "basis"),
    [
        (", which reflects base and commission.", "total"),
        (" at 100% of quota", "total"),
        (". This range includes commission.", "total"),
        ("\nInclusive of a 10% bonus", "total"),
        (". This range includes base pay only, not bonus.", "base"),
        (", which represents base salary and excludes bonus.", "base"),
        (", based on experience, plus bonus", "base"),
    ],
)
def test_what_a_range_is_made_of(rest, basis):
    assert record(f"Pay: $81,000 - $93,000{rest}").salary["basis"] == basis


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("After onboarding, the job is remote two days a week.", "hybrid"),
        ("You'll be in our Tulsa office two days a week, with some travel to marinas.", "hybrid"),
        ("This job is remote on days without fittings.", "hybrid"),
        ("You are asked to attend the office on 3 days per week.", "hybrid"),
        ("Office days are Monday and Wednesday.", "hybrid"),
        ("This job is remote five days a week, with some travel.", "remote"),
        ("This is a hybrid role covering rigging and sales.", None),
        ("This is a hybrid QA and support role.", None),
        ("This is a hybrid role reporting to the owner and the foreman.", "hybrid"),
    ],
)
def test_workplace(text, expected):
    assert record(text).workplace == expected


@pytest.mark.parametrize("text", ["Work setting: On-site", "You must be physically present at the loft every day."])
def test_a_remote_place_gives_way(text):
    assert record(text, "US, OK, Remote").workplace != "remote"


@pytest.mark.parametrize(
    ("place", "title", "text"),
    [
        ("Remote Canada - unavailable in Quebec", "Sailmaker", ""),
        ("Remote Canada (must not live in Alberta)", "Sailmaker", ""),
        ("Remote", "Buyer | Remote | Canada", ""),
        ("Remote", "Buyer | Canada | Remote", ""),
        ("Remote", "HR Clerk (fully remote in Canada)", ""),
        ("Remote", "Buyer", "This remote job is open to people across Canada."),
    ],
)
def test_a_remote_jobs_country(place, title, text):
    assert [(each["region"], each["country"]) for each in record(text, place, title).locations] == [(None, "CA")]


def test_lettered_openings_give_their_cities():
    found = record("Job A: Drama teacher, Kunming\nJob B: Chess teacher, Qingdao", "China").locations
    assert [each["city"] for each in found] == ["Kunming", "Qingdao"]


def test_names_that_are_none():
    assert stated_name("A leading chandler") is None
    assert stated_name("Employeur anonyme") is None
    assert employer_type("Well-paid bilingual school") is None
    assert employer_type("Work in Korea Hub") == "recruiter"


@pytest.mark.parametrize(
    "text",
    [
        f"{DUTIES} when asked. Minimum Qualifications\n" + "\n".join(NEEDS),
        f"{DUTIES}\nRequirements " + "\n".join(NEEDS),
        "\n".join(["Requirements", *NEEDS, "The hourly rate is $21 - $25."]),
        "\n".join(["Requirements", *NEEDS, "Tern Loft makes sails for the boats of three lakes. " * 9]),
        "\n".join([DUTIES, *NEEDS, "We pay well for experience!"]),
    ],
)
def test_a_list_of_requirements_starts_and_ends(text):
    assert record(text).requirements == NEEDS
