import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.employer import clean_name, employer_type

NAMES = {
    "school": [
        *("Larkfield International School", "Tarnby Primary", "Lycée Aubrac", "Grundschule am Weiher", "青禾双语学校"),
        *("Orla College Pvt Ltd", "Orla School of Public Health", "Orla Hospital School", "โรงเรียนบ้านสวน"),
        *("Orla Institute of Technology", "The English School in Tarnby", "Orla University of Health Sciences"),
        *("St Orla's Primary and Nursery", "Centro Escolar Las Orlas", "SMA Negeri 9 Orla", "МБОУ СОШ № 90"),
    ],
    "recruiter": [
        *("Larkfield School Staffing", "OrlaRecruit", "Orla Education Consulting Co., Ltd.", "Orla Talent Ltd"),
        *("Weiher Personalberatung GmbH", "青禾人力资源有限公司", "Orla Executive Search", "Orla HR Consultants"),
        *("Orla Supply Teachers", "Weiher Personal GmbH", "Consultoria de RH Orla", "Orla Temps", "Orla Labor Service"),
    ],
    "company": [
        *("Kilnworth Ltd", "Orla Design Agency", "Orla Consulting Engineers", "University of Orla Press"),
        *("Orla University Hospital", "Orla Heart Institute", "Old School Bagels", "青禾大学附属医院"),
        *("Leading Edge Gliders", "Orla School Bus Co", "Confidential Shredding Ltd", "Temps Perdu Horlogerie"),
        *("Universitätsmedizin Weiher", "Orla Gymnasium Equipment", "Leading Edge Gliders Ltd"),
        *("Tuileries Orla Société Anonyme", "Hornos Orla Sociedad Anónima"),
    ],
    None: [
        *("International School", "Private schools in Peru", "Confidential Employer", "Our client", "n/a", "某外企"),
        *("A leading maker of kilns", "Reputed Trading Company", "We are a school by the sea", "Recruitment Agency"),
        *("Large IT Company", "US-based startup", "A Korean public school"),
        *("Confidential Client Ltd", "Confidential Kiln Company", "Top Public University", "Our partner school"),
        *("Ein mittelständisches Unternehmen", "大手メーカー", "Крупная компания"),
        *("Employeur anonyme", "Azienda riservata", "Anonymer Kunde", "Gizli firma"),
    ],
}


@pytest.mark.parametrize(("name", "kind"), [(name, kind) for kind, names in NAMES.items() for name in names])
def test_employer_type(name, kind):
    assert employer_type(name) == kind


@pytest.mark.parametrize("name", ["Lycée Aubrac", "青禾双语学校", "Orla College Pvt Ltd"])
def test_the_strict_rule_wants_a_plain_english_name(name):
    assert employer_type(name, strict=True) is None
    assert employer_type("St. Orla’s School", strict=True) == "school"


@pytest.mark.parametrize(
    ("name", "cleaned"),
    [
        ("Orla School Orla School (OS)", "Orla School"),
        ("Orla &amp; Sons (Pvt) Ltd", "Orla & Sons (Pvt) Ltd"),
        ("青禾学校（北校区）", "青禾学校"),
        ("Tuk Tuk", "Tuk Tuk"),
        ("Not specified", None),
        (None, None),
    ],
)
def test_clean_name(name, cleaned):
    assert clean_name(name) == cleaned


@given(st.text(max_size=60))
def test_agency_vocabulary_is_never_a_school(text):
    assert employer_type(f"{text} Academy Staffing") in ("recruiter", None)
