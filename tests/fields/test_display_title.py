import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.display_title import display_title
from jobspiders.fields.rules import finished_record
from jobspiders.items import Posting


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("#20417 Kiln Engineer - Nights", "Kiln Engineer - Nights"),
        ("GLAZING~K00271~8830", "Glazing"),
        ("Porter - R-204118", "Porter"),
        ("Porter (Req ID: 2231)", "Porter"),
        ("40817-Analista Fiscal", "Analista Fiscal"),
        ("品管工程師_Q00031872", "品管工程師"),
        ("【急聘】Art Teacher!!! ASAP", "Art Teacher"),
        ("Urgent: Cook wanted", "Cook"),
        ("Now hiring Lamp Keepers", "Lamp Keepers"),
        ("Lamp Keeper Lamp Keeper", "Lamp Keeper"),
        ("Potier H/F (H/F)", "Potier (H/F)"),
        ("Skerrow: Fitter", "Fitter"),
        ("Fitter at Skerrow Ltd", "Fitter"),
        ("HEAD OF FP&A, EMEA", "Head of FP&A, EMEA"),
        ("HVAC TECHNICIAN II - 2ND SHIFT - SALEM, OR", "HVAC Technician II - 2nd Shift - Salem, OR"),
        ("SR IOS DEVELOPER", "Sr iOS Developer"),
        ("CHEF D'ÉQUIPE DE NUIT (H/F)", "Chef d'Équipe de Nuit (H/F)"),
        ("TILE DESIGNER - Bristol", "Tile Designer - Bristol"),
    ],
)
def test_a_title_is_made_fit_to_print(title, shown):
    assert display_title(title, "Skerrow") == shown


@pytest.mark.parametrize(
    "title",
    [
        *("Urgent Care Nurse", "New Business Manager", "Hiring Manager", "ISO27001 Auditor", "Engineer, S7-1500"),
        *("Summer Intern (2027)", "2026-2027 Music Teacher", "Cashier - Store 1042", "Skerrow Administrator", "CFO"),
        *("C# Lead", "Porter - £28,000", "SAP FICO Consultant", "Urgent", "Skerrow", "未経験歓迎！事務"),
    ],
)
def test_what_belongs_to_the_job_stays(title):
    assert display_title(title, "Skerrow") == title


def test_the_advert_says_how_a_word_is_spelt():
    posting = Posting(posting_id=1, url="", title="KILNOS AND GLAZ LEAD", description="Run KilnOS and our GLAZ unit.")
    assert finished_record(posting).display_title == "KilnOS and GLAZ Lead"


@given(
    st.lists(st.sampled_from([*"()[]-|!#:~ ", " ", "COOK", "Cook", "urgent", "R20417", "at", "Skerrow"]), max_size=9)
)
def test_only_cuts_and_letter_case_change(pieces):
    title = " ".join(f"Fitter {''.join(pieces)}".split())
    letters = iter(title.lower())
    shown = display_title(title, "Skerrow")
    assert shown and all(letter in letters for letter in re.sub(r"\s", "", shown.lower()))
