"""How the week is shared out, what a job rules out, and who a title is about. Every advert is invented."""

import pytest

from jobspiders.fields.employer import stated_name
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.rules import finished_record
from jobspiders.items import Place, Posting
from tests.adverts import job_from, misread


def listed(place, text="Join us.", title="Team Member"):
    posting = Posting(posting_id=1, url="https://jobs.example/1", title=title, description=text, places=[Place(place)])
    return finished_record(posting)


def places(job):
    return [(each["city"], each["region"], each["country"]) for each in job.locations]


WORDINGS = {
    "workplace": {
        "hybrid": [
            "You will divide your time between our Leeds office and your home.",
            "Half of your week is in the office and half at home.",
            "Mondays and Fridays are worked from home, the rest at HQ.",
            "Four days at the depot and one from home.",
            "Everyone is asked to come in twice a week.",
            "The team meets in our Leeds hub every Tuesday and Thursday.",
            "Office attendance is required three times weekly.",
            "Our people work 60/40 office/home.",
            "In-office Tue-Thu, remote Mon and Fri.",
            "Three of your five working days are spent in the office.",
            "We require 8 office days per month.",
            "The role is remote every other Friday.",
            "The role is remote Mon/Fri only.",
            "We offer hybrid and flexible working.",
            "Hybrid role in Leeds covering both Yorkshire and Lancashire.",
            "This hybrid position offers both flexibility and growth.",
        ],
        "remote": [
            "Are you a kite tester looking for a remote job?",
            "Join our fully distributed team.",
            "Join our remote team as a bookkeeper.",
            "This role can be based anywhere in Chile.",
            "Location: Anywhere in Kenya",
            "Location: Remote or on site, if you live near Tempe",
            "Work remotely with a flexible diary.",
            "Du arbeitest zu 100% im Homeoffice.",
            "You work mostly from home, with occasional on-site meetings.",
        ],
        "onsite": [
            "This role is based at our headquarters in Tulsa.",
            "Based in our Tulsa office, you will look after the ledgers.",
            "Hours: Mon-Fri on site",
            "Can this job be done remotely? No",
            "Place of work: office",
        ],
        None: [
            "This is a hybrid position: half teaching, half research.",
            "You will be a hybrid analyst/developer.",
            "The job is a hybrid: some coding, some consulting.",
            "This is a hybrid role – 50% account management, 50% new business.",
            "The post is hybrid, sitting across finance and operations.",
            "You will guide client meetings (online & in person).",
            "Our product makes remote work easier.",
            "Free lunch in the office on Tuesdays and Thursdays.",
            "You are in the office Monday to Thursday, 8am to 5pm.",
            "Shifts are 3 days a week at our sorting hub.",
            "We sell a mix of home and office furniture.",
            "Orders come in five times a week.",
            "We trade as a Virtual Kite Shop.",
        ],
    },
    "employment_type": {
        "full_time": ["Hours: Monday to Friday, 40 hours", "Paie selon expérience, poste à temps plein."],
        "part_time": ["Hours: 16 per week", "Full time or part time?\nPart time", "Part-time (staff), $19 an hour"],
        None: ["Horaires: de 8h à 17h", "Hours: 8 hours a day"],
    },
    "visa_sponsorship": {
        True: [
            "We'll help with your visa and relocation.",
            "H-1B transfers are supported.",
            "We are happy to sponsor the right candidate.",
            "Visa: provided by the school",
        ],
        False: ["We will not be providing H-1B or TN support.", "Sorry, we don't provide visas."],
        None: [
            "We provide sponsorship for professional qualifications and relocation.",
            "Our platform makes visa sponsorship simple for employers.",
            "You will advise managers on visa sponsorship.",
            "Please provide your visa status.",
            "We accept Visa and other cards.",
        ],
    },
}
REQUIREMENTS = {
    "education": {
        "bachelor": ["BS in Botany or Forestry, MBA or PhD highly desirable", "University-level education in law"],
        "vocational": ["Diploma in Mechanical Engineering", "Associate's in Welding"],
        None: [
            "A degree in botany (preferred, but not required)",
            "A degree in botany, preferred.",
            "A university degree preferably",
            "Familiarity with VPN and MFA",
            "Certified Cloud Associate or equivalent",
            "Experience in vocational settings",
            "Coach our BTs",
        ],
    },
    "experience_years": {
        6: ["Experience: 6-8yrs", "Years of experience: 6"],
        2: ["A couple of years of experience in support"],
        None: [
            "Riggers have to be over 18 years",
            "$41,000.00/yr depending on experience",
            "2 years of paid, hands-on bakery experience preferred",
            "Enrolled at a college for at least 2 years",
        ],
    },
}


@pytest.mark.parametrize("name", WORDINGS)
def test_a_wording_gives_its_value(name):
    assert misread(name, WORDINGS[name]) == {}


@pytest.mark.parametrize("name", REQUIREMENTS)
def test_a_requirement_gives_its_value(name):
    table = {value: [f"Requirements\n• {each}" for each in texts] for value, texts in REQUIREMENTS[name].items()}
    assert misread(name, table) == {}


@pytest.mark.parametrize(
    "text",
    [
        "This position cannot be done remotely.",
        "Remote work: not available",
        "On-site only.",
        "The job can only be done in person.",
        "Don't apply if you want remote work.",
        "This position is strictly on-site.",
        "Remote applicants need not apply.",
        "This role is not open to remote workers.",
        "You will need to be in our Tulsa office five days a week.",
    ],
)
def test_a_remote_place_gives_way_to_an_advert_that_rules_it_out(text):
    assert listed("Remote - US", text).workplace == "onsite"


@pytest.mark.parametrize(
    "text",
    [
        "We cannot offer remote work outside the US.",
        "Remote work is not available in Hawaii.",
        "Onboarding is fully on-site for one week.",
        "Our office staff work on-site five days a week.",
        "Not all remote jobs are as good as ours, we think.",
    ],
)
def test_a_remote_place_stands_beside_other_limits(text):
    assert listed("Remote - US", text).workplace == "remote"


@pytest.mark.parametrize(
    "title",
    ["Manager, Intern Programs", "Internship and Career Advisor", "Recruiter, Interns", "Seasonal Hiring Coordinator"],
)
def test_a_titles_subject_is_neither_its_type_nor_its_level(title):
    job = job_from("This is a permanent, full-time role.", title)
    assert (job.employment_type, job.seniority == "intern") == ("full_time", False)


def test_a_field_may_shorten_a_permanent_job():
    values = ["Permanent, 20 hours", "Permanent (0.6 FTE)", "Permanent job share", "Poloviční úvazek", "Normă parțială"]
    assert {stated_employment_type(each) for each in values} == {"part_time"}


@pytest.mark.parametrize(
    ("place", "text", "title"),
    [
        ("Canada Remote - all provinces but Quebec", "Join us.", "Clerk"),
        ("Anywhere in Canada apart from Toronto", "Join us.", "Clerk"),
        ("Remote, Canada (cannot hire in Alberta)", "Join us.", "Clerk"),
        ("Canada, Remote (Mountain Time/MT)", "Join us.", "Clerk"),
        ("Canada, Remote (Atlantic/AT)", "Join us.", "Clerk"),
        ("Remote, Canada - Toronto not included", "Join us.", "Clerk"),
        ("Remote", "Join us.", "Clerk / Remote / Canada"),
        ("Remote", "This role is remote (Canada).", "Clerk"),
        ("Remote", "Join us.", "Remote Clerk | Canada"),
        ("Remote", "Join us.", "Clerk (Canada-based, remote)"),
        ("Remote", "Join us.", "Clerk - Work From Home Canada"),
        ("Remote", "This is a Canada-based remote position.", "Clerk"),
        ("Remote", "This remote position is for people living in Canada.", "Clerk"),
    ],
)
def test_a_remote_job_has_only_its_country(place, text, title):
    assert places(listed(place, text, title)) == [(None, None, "CA")]


@pytest.mark.parametrize(
    "text",
    [
        "Salary: Band 6 point 1 ($61,000) to Band 6 point 9 ($79,000) per year",
        "Salary: KT-11 step 1, $61,000, through KT-11 step 10, $79,000, per year",
        "Salary: KT 6.1 $61,000 to KT 6.5 $79,000 p.a.",
        "<h3>Salary</h3><table><tr><th>Lower<th>Upper<tr><td>$61,000<td>$79,000</table>",
        "<table><tr><th>Pay range<th>Office<tr><td>$70k-$90k<td>Boston<tr><td>$61k-$79k<td>Tulsa</table>",
        "Clerks with no licence can expect to earn $61,000-79,000 annually.",
        "Successful candidates will be paid at a rate of $61,000 - $79,000 a year.",
    ],
)
def test_a_range_keeps_both_bounds(text):
    salary = listed("Tulsa, OK", text, "Clerk").salary
    assert (salary["min"], salary["max"]) == (61000, 79000)


def test_a_share_of_sales_leaves_the_pay_closed():
    assert listed("Kazan, Russia", "Оклад 70 000 + % от выручки").salary["max"] == 70000


def test_a_withheld_name_of_two_words_is_no_name():
    assert {stated_name(each) for each in ("Name withheld", "Hidden employer", "Azienda riservata")} == {None}


CODE = "You will write backend services in Python and Kotlin, review pull requests and keep the codebase healthy."
SHIPPING = "You will run the warehouse, plan freight with each dispatcher, and keep the forklift drivers safe."


@pytest.mark.parametrize(
    ("title", "text", "categories"),
    [
        ("Engineering Manager, Growth", CODE, ["Software Engineering"]),
        ("Staff Engineer", f"{CODE} {SHIPPING}", ["Software Engineering"]),
        ("Quality Engineer", CODE, ["Engineering", "Software Engineering"]),
        ("Operations Manager", SHIPPING, ["Operations and Strategy", "Logistics and Transport"]),
        ("Quality Engineer", SHIPPING, ["Engineering"]),
        ("Außendienstmitarbeiter", "", ["Sales"]),
    ],
)
def test_the_description_chooses_among_neighbouring_fields(title, text, categories):
    assert job_from(text, title).categories == categories


def test_a_list_that_lost_its_heading_is_found_at_the_end_of_the_duties():
    duties = ["Cut sails", "Stitch seams", "Pack orders"]
    needs = ["Must have steady hands", "Ability to read patterns", "Knowledge of ripstop cloth"]
    assert job_from("\n• ".join(["Duties", *duties, *needs])).requirements == needs


def test_a_heading_may_start_with_the_jobs_name():
    assert job_from("Duties:\nCut sails\nSail Maker Qualifications\nSteady hands").requirements == ["Steady hands"]


def test_a_lead_in_under_the_benefits_belongs_to_them():
    job = job_from("Perks:\nWe have plenty for the right candidate:\n• A kite each spring\n• Free lessons")
    assert (job.benefits, job.requirements) == (["A kite each spring", "Free lessons"], [])


def test_one_sentence_may_list_the_benefits():
    text = "On top of pay come paid time off and a gym."
    assert job_from(text).benefits == [text]
