from jobspiders.fields.employment import stated_employment_type
from tests.adverts import job_from, misread, support

STATED = {
    "full_time": ["FullTime", "FULL_TIME", "SALARIED_FT", "Permanent", "CDI", "Regular", "Vollzeit", "全职"],
    "part_time": [
        "Permanent - Part Time",
        "CDI temps partiel",
        "Teilzeit",
        "parttime_permanent",
        "Zkrácený úvazek",
        "Hlutastarf",
    ],
    "internship": ["FULL_TIME, INTERN", "Part-time Co-op", "Stage", "Praktikum"],
    "temporary": [
        "fixed_term_full_time",
        "Fixed-term contract",
        "CDD",
        "PER_DIEM",
        "Seasonal",
        "Non-permanent",
        "Contrato a plazo fijo",
    ],
    "contract": ["CONTRACTOR", "Freelance", "Full-time contract"],
    "volunteer": ["VOLUNTEER"],
    None: [None, "OTHER", "Flexible", "Full or part-time", "FULL_TIME, PART_TIME", "International"],
}
TITLES = {
    "internship": ["Kiln Intern (Full-time)", "Stage - Juriste", "Pflichtpraktikum Einkauf", "数据实习生"],
    "contract": ["Tester (6-month contract)", "Tester - Contractor", "Freelance Editor"],
    "temporary": ["Clerk, 12 Month FTC", "Clerk (Maternity Cover)"],
    "part_time": ["Part-Time Cook", "Cook (PT)"],
    None: [
        *("Internal Auditor", "Contract Manager", "Stage Manager", "Volunteer Coordinator", "Temporary Works Lead"),
        *("Cook, full or part time", "Medewerker intern transport", "Physical Therapist (PT)", "Engineer, Temporal"),
        *("Head of Internships", "Interim Results Analyst"),
    ],
}
TEXTS = {
    "part_time": [
        *("Intro\n• Job Type: Part-time", "This is a remote, part-time position.", "Arbeitszeit\tTeilzeit"),
        *("CDI\nTemps partiel", "We seek to hire a part-time cook.", "Hours: 16 hours per week", "Wymiar: pół etatu"),
    ],
    "full_time": [
        *("Employment type:\nFull time", "This role is full-time.", "Status: Full-time, non-exempt"),
        *("Full-time, Permanent", "In this full-time role you will cook.", "雇用形態/正社員", "Полная занятость."),
        *("Poste en CDI, 39h par semaine.", "Tjänsten är på heltid.", "Full-time (part-time possible)"),
    ],
    "contract": ["This is a 6-month contract role.", "Job Type & Duration: Contract", "Day rate, outside IR35."],
    "temporary": ["Nous recrutons en CDD à temps plein.", "Die Stelle ist befristet auf zwei Jahre, in Vollzeit."],
    "internship": ["Hours: full-time\nThis is a paid internship."],
    None: [
        *("Full-time employees get a pension.", "This is not a part-time role.", "Hours: regular office hours"),
        *("Contract: one-year contract", "Internship experience helps.", "You will mentor interns."),
        *(
            "It may lead to a full-time position.",
            "This is a full-time or part-time role.",
            "You negotiate a contract.",
        ),
        *("You teach 20 hours per week.", "You have two years of full-time experience."),
    ],
}


def test_a_platforms_field():
    assert {words: stated_employment_type(words) for texts in STATED.values() for words in texts} == {
        words: value for value, texts in STATED.items() for words in texts
    }


def test_titles():
    assert misread("employment_type", TITLES, part="title") == {}


def test_text_counts_only_when_it_is_about_this_job():
    assert misread("employment_type", TEXTS) == {}


def test_a_permanent_contract_gives_way_to_the_adverts_hours():
    assert job_from("Temps partiel", employment_type="CDI").employment_type == "part_time"
    assert job_from("Temps partiel", employment_type="Temps plein").employment_type == "full_time"


def test_a_claim_needs_words_about_this_job():
    assert support("employment_type", "volunteer", "Come and volunteer with us.") == "Come and volunteer with us."
    assert support("employment_type", "internship", "You will mentor interns.") is None
    assert support("employment_type", "full_time", "Full-time employees get a pension.") is None
    assert support("employment_type", "full_time", "Job type: Part-time\nIt may grow to full-time.") is None


def test_hours_and_fractions_of_a_week():
    texts = {
        "full_time": ["1.0 FTE", "40h semanais", "32-40 uur", "CDI - 39H", "Flexible schedule 35 Hours / Week"],
        "part_time": ["CDI 24H00", "0.6 FTE", "FTE: 0,8", "20 Std./Woche", "Hours: 22.5hrs/week", "CDI 30h/semaine."],
        None: [
            *("Salary £30,000 (1.0 FTE)", "You will manage 1.0 FTE", "A team of 4.5 FTE", "0.6-1.0 FTE", "0.9 FTE"),
            *("24-40 uur", "Je reageert binnen 20 uur", "Ouvert 24h/24", "20+ hours a week", "CDI, 8h - 17h"),
        ],
    }
    titles = {
        "full_time": ["Teacher 1.0 FTE", "Monteur (32-40 uur)"],
        "part_time": ["Vendeur CDI 24H00", "Nurse (0.6 FTE)", "Verkäufer (m/w/d) 20 Std./Woche", "Caissier 25H (H/F)"],
        None: ["Carer 24h", "Nurse 12 Hour Nights", "Pflegekraft 24h Betreuung", "Teacher, 20 hours per week"],
    }
    assert misread("employment_type", texts) == {}
    assert misread("employment_type", titles, part="title") == {}
    assert job_from("25 hours per week", "English Teacher").employment_type is None
