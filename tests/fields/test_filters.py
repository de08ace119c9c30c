"""The fields that people filter by."""

import pytest

from tests.adverts import job_from, misread, support
from tests.pipelines.stages import after, reasons

TITLES = {
    "intern": ["Kiln Intern", "Werkstudent Einkauf", "Product Manager Intern", "数据实习生"],
    "entry": ["Junior Welder", "Trainee Store Manager", "Młodszy księgowy", "Младший юрист"],
    "mid": ["Mid-Level Designer", "Analista Contábil Pleno", "Medior Tester"],
    "senior": ["Sr. Nurse", "Senior Product Manager", "Analyst, Lead Generation - Senior", "資深會計師"],
    "lead": ["Tech Lead", "Principal Engineer", "Staff Software Engineer"],
    "manager": [
        "Store Manager",
        "Senior Engineering Manager",
        "Teamleiter Lager",
        "Sr. Manager, Billing",
        "Jefe de Cocina",
    ],
    "director": ["Head of Glazing", "Director, Internships", "Directrice des achats"],
    "executive": ["VP, Sales", "Chief Financial Officer", "Geschäftsführer (m/w/d)"],
    None: [
        *("Account Manager", "Account Executive", "Marketing Manager", "Staff Nurse", "Middle School Teacher"),
        *("Executive Assistant to the CEO", "Cook, Senior Living", "(Senior) Analyst", "Junior/Senior Tester"),
        *("Mid-Market Seller", "Art Director", "Lead Generation Agent"),
    ],
}
LEVELS = {
    "entry": ["This is an entry-level position.", "Seniority level: Entry level"],
    None: ["You will mentor entry-level staff.", "You have ten years of experience.", "Level: Mid-Senior level"],
}
YEARS = {
    0: ["No experience is needed.", "Débutant accepté.", "Можно без опыта.", "未経験歓迎", "Experience: up to 2 years"],
    0.5: ["You need at least six months of experience.", "Experiencia mínima de 6 meses."],
    1.5: ["You bring 1.5 years of experience."],
    2: [
        *("Requirements\n• 2-4 years in a bakery", "Mindestens zwei Jahre Berufserfahrung.", "两年以上教学经验"),
        *("Опыт работы от 2-х лет", "Min. 2 lata doświadczenia", "実務経験2年以上", "Minimaal twee jaar ervaring."),
        *("Du har minst två års erfarenhet.", "Almeno 2 anni di esperienza.", "Minimum of two (2) years' experience."),
        "Requirements\n• 2 years of experience required, 5 years preferred",
        "Requirements\n• A bachelor's degree and 4 years of experience\n• A master's degree and 2 years of experience",
    ],
    7: [
        "Requirements\n• 7+ years of sales experience\n• 3 years of experience in software",
        "You have 7 years of experience, including 2 years as a lead.",
    ],
    None: [
        *("We have over 15 years of experience in kites.", "You must be 18 years old.", "A 2 year contract."),
        *("With 12 years' experience, we know kites.", "3 years of experience is a plus.", "No experience with SAP?"),
        *("Nice to have\n• 5 years of experience", "Requirements\n• A 4 year degree and some experience"),
    ],
}
EDUCATION = {
    "secondary": [
        "A high school diploma or GED is required; a degree is preferred.",
        "Requisitos: Ensino médio completo",
    ],
    "vocational": [
        *("Du hast eine abgeschlossene Ausbildung oder ein Studium.", "Vous êtes titulaire d'un CAP ou d'un BEP."),
        *(
            "Kvalifikasjoner\n• Fagbrev som kokk",
            "学历：大专以上",
            "Requirements\n• An associate's or bachelor's degree",
        ),
    ],
    "bachelor": [
        *("Requirements\n• BS/MS in Physics", "A bachelor's degree is required, a master's degree preferred."),
        *("Требования:\n• Высшее образование", "You hold a degree in history.", "Wymagania\n• Wykształcenie wyższe"),
    ],
    "master": ["Requirements\n• A PhD or Master's degree", "De formation Bac+5, vous aimez les chiffres."],
    "doctorate": ["Candidates must hold a PhD."],
    None: [
        *("No degree is required.", "Requirements\n• A master's degree is a plus", "Our founders have PhDs."),
        *("Requirements\n• A high degree of care\n• MS Office", "Requirements\n• You are pursuing a bachelor's degree"),
        *("Benefits\n• We pay for your master's degree", "You must teach high school students."),
    ],
}
VISAS = {
    True: [
        *("Visa sponsorship is available.", "We sponsor visas. We cannot sponsor visas for every role."),
        *("Benefits\n• Work visa", "The school provides a Z visa.", "提供工作签证", "Visa sponsorship: Yes"),
        "We support you through the non-immigrant visa process.",
    ],
    False: [
        *("We are unable to offer visa sponsorship.", "You must be able to work here without sponsorship."),
        *("Sponsorship is not available for this role.", "Visa sponsorship available: No"),
    ],
    None: [
        *("You must hold a valid work visa.", "You must have the right to work here.", "We sponsor a football club."),
        *("Will you require visa sponsorship?", "Our customers include Visa.", "Visa sponsorship may be possible."),
    ],
}
LANGUAGES = {
    "en": ["You will look after the kilns of our pottery, and teach others how to fire them."],
    "de": ["Du kümmerst dich um die Öfen unserer Töpferei und zeigst anderen, wie man sie anheizt."],
    "zh": ["你將負責照看我們陶藝工坊的窯爐，並教導其他同事如何燒製陶器。"],
    "he": ["אנחנו מחפשים עובד שיטפל בתנורים של בית המלאכה שלנו וילמד אחרים להפעיל אותם."],
    None: ["Kilns.", "12 34 56 " * 50],
}


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("seniority", LEVELS),
        ("experience_years", YEARS),
        ("education", EDUCATION),
        ("visa_sponsorship", VISAS),
        ("language", LANGUAGES),
    ],
)
def test_from_the_description(name, table):
    assert misread(name, table) == {}


def test_a_level_from_the_title():
    assert misread("seniority", TITLES, part="title") == {}


def test_a_manager_is_one_who_leads_people():
    assert job_from("You will lead a team of six.", "Marketing Manager").seniority == "manager"
    assert job_from("You will lead a team of six.", "Product Manager").seniority is None


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("You know C++, C#, Go and R, on postgres or k8s.", ["C++", "C#", "Go", "R", "PostgreSQL", "Kubernetes"]),
        ("You hold an RN license, BLS and ACLS.", ["Nursing license", "BLS", "ACLS"]),
        ("Experience of MIG and TIG, and a Class A CDL.", ["MIG welding", "TIG welding", "CDL Class A"]),
        ("A CPA who is proficient in Excel and QuickBooks.", ["CPA", "Microsoft Excel", "QuickBooks"]),
        ("You can use word, excel and outlook.", ["Microsoft Word", "Microsoft Excel", "Microsoft Outlook"]),
        ("A TEFL or CELTA, und einen Führerschein.", ["TEFL", "CELTA", "Driver's license"]),
        ("熟悉Python和SQL", ["Python", "SQL"]),
        ("Go far with us. You will excel, spread the word and react swiftly in R&D with C-level teams.", []),
        ("No TEFL is required.", []),
        ("About us\nWe love Python.\nBenefits\n• A Figma course", []),
    ],
)
def test_skills(text, skills):
    assert job_from(text).skills == skills


def test_an_employers_own_product_is_no_skill():
    assert job_from("You know Terraform and Datadog.", company="Datadog, Inc.").skills == ["Terraform"]


def test_the_sources_own_values_come_first():
    text = "This entry-level position needs 9 years of experience, a PhD and Java, and is described here in English."
    own = {"seniority": "Director", "experience": "3-5 years", "education": "HIGH_SCHOOL", "language": "fr-CA"}
    job = job_from(text, skills=["Teamwork", "ms excel", "KilnMate"], **own)
    names = ("seniority", "experience_years", "education", "skills", "language")
    assert [getattr(job, name) for name in names] == ["director", 3, "secondary", ["Microsoft Excel", "KilnMate"], "fr"]
    assert {job.provenance[name]["source"] for name in names} == {"api"}
    assert job_from(text).provenance["language"] == {"source": "inferred", "quote": None}


@pytest.mark.parametrize(
    ("value", "years"), [(2.5, 2.5), (0, 0), ("18 Mois", 1.5), ("2 An(s)", 2), ("4", 4), (True, None), (400, None)]
)
def test_a_sources_experience(value, years):
    assert job_from(experience=value).experience_years == years


@pytest.mark.parametrize(
    ("name", "true", "false", "text"),
    [
        ("seniority", "senior", "director", "We are looking for someone at a senior level to join us."),
        ("experience_years", 3, 5, "Something like 3 years behind a busy bar is the experience that suits us."),
        ("education", "master", "doctorate", "People here do well with an MBA behind them."),
        ("visa_sponsorship", True, False, "Visa sponsorship may be possible."),
        ("skills", ["KilnMate"], ["Python", "teamwork"], "You will be using KilnMate, and teamwork."),
    ],
)
def test_a_models_claim_needs_the_adverts_words(name, true, false, text):
    job = after({name: true}, text)
    assert (getattr(job, name), job.provenance[name]) == (true, {"source": "model", "quote": text})
    job = after({name: false}, text)
    assert job.lacks(name) and set(reasons(job)) == {(name, "not_in_source")}


def test_a_wish_supports_no_claim():
    assert support("education", "master", "An MBA is a plus.") is None
    assert support("experience_years", 3, "Ideally you have 3 years of experience.") is None
