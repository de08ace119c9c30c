import pytest

from jobspiders.fields.workplace import stated_workplace, workplace_in_places, workplace_in_title
from jobspiders.items import Place
from tests.adverts import job_from, misread, support


def value(finding):
    return finding and finding[0]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("remote", ["Remote", "TELECOMMUTE", "ORA_REMOTE", "fully", "remote-location", "Télétravail", "FullyRemote"]),
        ("hybrid", ["Hybrid", "Flex", "ORA_HYBRID", "Hybrid Remote", "Partially remote", "Híbrido", "40% remote"]),
        ("hybrid", ["Télétravail fréquent", "Homeoffice möglich", "Teletrabajo parcial", "一部リモート"]),
        ("onsite", ["OnSite", "on_site", "ORA_ON_SITE", "In-Office", "Office", "Presencial", "Vor Ort"]),
        (None, [None, "", "unspecified", "none", "No remote", "Non-Remote", "Full time", "Flexible hours"]),
    ],
)
def test_a_platforms_field(expected, spellings):
    assert {words: stated_workplace(words) for words in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Tulsa, OK or Remote"], "remote"),
        (["Ghent (Hybrid)", "Remote - Belgium"], "remote"),
        (["Hybrid"], "hybrid"),
        (["Hybrid Remote, Reno, Nevada"], "hybrid"),
        (["Leeds (2 days in office)"], "hybrid"),
        (["Derby - Onsite"], "onsite"),
        (["Worldwide"], "remote"),
        (["Anywhere in Portugal"], "remote"),
        (["Homeoffice"], "remote"),
        (["Удалённо"], "remote"),
        (["フルリモート"], "remote"),
        (["Omaha Home Office"], None),
        (["Mountain Home, ID"], None),
        (["Remote site, Pilbara"], None),
        (["Oslo"], None),
    ],
)
def test_wording_in_places(texts, expected):
    assert value(workplace_in_places([Place(text=text) for text in texts])) == expected


def test_remote_given_as_a_city_is_quoted():
    assert workplace_in_places([Place(city="Remote", country="US")]) == ("remote", "Remote")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Bookkeeper (Remote)", "remote"),
        ("Bookkeeper - US Remote", "remote"),
        ("Remote Bookkeeper", "remote"),
        ("Buchhalter (m/w/d) 100% remote", "remote"),
        ("Bookkeeper | Hybrid", "hybrid"),
        ("Bookkeeper (On-site)", "onsite"),
        ("Hybrid Cloud Architect", None),
        ("Engineer - Hybrid Powertrain", None),
        ("Remote Sensing Scientist", None),
        ("Technician, Remote Monitoring", None),
        ("Virtual Reality Developer", None),
        ("Bookkeeper (Not Remote)", None),
    ],
)
def test_titles(title, expected):
    assert value(workplace_in_title(title)) == expected


TEXTS = {
    "remote": [
        "This is a fully remote position.",
        "The role is remote within Spain.",
        "You’ll work remotely, with a yearly meet-up.",
        "Location: Remote (UK)",
        "Remote: Yes",
        "100% Remoto",
        "This is a remote role, with one day a month in the office.",
        "Die Stelle ist komplett remote.",
        "Poste en télétravail total.",
        "Praca w pełni zdalna.",
        "Формат работы: удалённо",
        "フルリモート勤務です。",
        "工作方式：远程",
    ],
    "hybrid": [
        "Work model\nHybrid (remote on Fridays)",
        "Wexcombe (Hybrid)",
        "You will work in a hybrid setup (onsite and remote).",
        "We follow a hybrid work model.",
        "You are in our Leeds office three days a week.",
        "This role is on-site 3 days per week.",
        "This role is remote on Fridays and in the studio otherwise.",
        "You spend 2 days at the office and 3 days from home.",
        "There are two fixed office days each week.\nA month of fully remote work each year is a perk.",
        "Bis zu 2 Tage Homeoffice pro Woche.",
        "Bis zu 40 % mobiles Arbeiten.",
        "Télétravail possible deux jours par semaine.",
        "Smart working 2 giorni a settimana.",
        "Je werkt 3 dagen per week op kantoor.",
        "Mulighet for hjemmekontor.",
        "週2日の出社が必要です",
        "We make kites. #LI-Hybrid",
    ],
    "onsite": [
        "This position is based on site in Hull.",
        "We work on-site five days a week.",
        "You can work from our office in Reno, 5 days a week.",
        "Modalidad: Presencial",
        "Lieu du poste : En présentiel",
        "📍 Local: Rua das Pipas, no centro de Santos 🏢 Modelo: 100% Presencial (na loja) 💵 Salário a combinar",
        "We are seeking an on-site Kite Tester.",
        "This is not a remote position.",
        "Remote: No",
    ],
    None: [
        "Work in the office or at home, 5 days a week.",
        "This role is not fully remote.",
        "If this is a remote role, pay depends on where you live.",
        "Some roles allow a hybrid schedule.",
        "This is a hybrid role combining sales and support.",
        "This is a hybrid role, part buyer and part planner.",
        "You will run our hybrid cloud and support remote teams.",
        "You need experience of working remotely.",
        "Perks: an on-site gym, and a home office stipend.",
        "You may work remotely from abroad for 20 days a year.",
        "Part-time, two days a week in the office.",
        "This is a remote role.\nThis is an on-site role.",
    ],
}


def test_text_counts_only_when_it_is_about_this_job():
    assert misread("workplace", TEXTS) == {}


def test_what_is_only_implied_is_doubted():
    assert [doubt["field"] for doubt in job_from("This is not a remote position.").doubts] == ["workplace"]
    assert job_from("This is a remote position.").doubts == []


def test_an_advert_that_rules_out_remote_work_overrules_its_place():
    places = [Place(text="US, Remote")]
    assert job_from("This job is fully on-site. Remote work is not offered.", places=places).workplace == "onsite"
    assert job_from("We meet on-site twice a year.", places=places).workplace == "remote"


@pytest.mark.parametrize(
    ("claim", "text", "quote"),
    [
        ("onsite", "We make kites. The role is based in our Hull office.", "The role is based in our Hull office."),
        ("hybrid", "Wir arbeiten hybrid.", "Wir arbeiten hybrid."),
        ("remote", "We make kites.", None),
        ("remote", "Remote work is not offered.", None),
        ("remote", "You will work on remote sensing.", None),
        ("remote", "This is a hybrid role. Remote work on Fridays.", None),
    ],
)
def test_support_for_a_claim(claim, text, quote):
    assert support("workplace", claim, text) == quote
