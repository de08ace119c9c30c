"""Closed notices in wordings and places of every kind, and live pages that only look closed."""

import pytest

from jobspiders.page.reading import read_page
from tests.page.webpages import ADVERT, URL, job, json_ld, page, posting_of, schema

APPLY = "<a href='/apply'>Apply now</a>"


@pytest.mark.parametrize(
    "notice",
    [
        "Closed on 14 Nov 2024",
        "Expired!",
        "Position now filled",
        "Note: this application has been filled.",
        "Recruitment for this role is now closed.",
        "Thank you for your interest, we have now filled this position.",
        "This vacancy closed on 3 May 2024.",
        "This job posting is no longer active.",
        "Sorry, this job was removed at 03:10 on Monday.",
        "Die Ausschreibung ist beendet.",
        "Diese Stelle wurde bereits besetzt",
        "Ce poste n'est plus à pourvoir",
        "Convocatoria cerrada",
        "Deze vacature is inmiddels ingevuld",
        "Tjänsten är tillsatt",
        "Ogłoszenie archiwalne",
        "Tato pozice je již obsazena.",
        "Вакансия неактивна",
        "Обявата е изтекла",
        "Bu ilan artık aktif değil",
        "Lowongan ini sudah ditutup",
        "<span class='job-expired'>Mae'r swydd hon wedi cau</span>",
    ],
)
def test_notices(notice):
    assert read_page(job(f"<div>{notice}</div>", head=json_ld(schema())), URL).kind == "closed"


@pytest.mark.parametrize(
    "remark",
    [
        "Closed on 14 Nov 2035",
        "Closed on Sundays",
        "Applications closed: 30 June 2035",
        "Position to be filled",
        "Position open until filled",
        "Open until position filled",
        "This position is not yet filled.",
        "Positions filled: 0 of 3",
        "Date closed:",
        "This role is no longer remote.",
        "This job may be closed early.",
        "Our offices are closed.",
        "We are hiring while the shop is closed.",
        "Your session has expired.",
        "Die Stelle ist noch nicht besetzt.",
        "Die Stelle soll zum Mai besetzt werden.",
        "Poste à pourvoir dès que possible",
        "We no longer accept applications by post.",
        "<span class='job-expired' hidden>Mae'r swydd hon wedi cau</span>",
    ],
)
def test_remarks(remark):
    assert "id" not in posting_of(job(f"<div>{remark}</div>")).doubts


@pytest.mark.parametrize("title", ["Closed Loop Engineer", "Job Coach - Expired Permits Team", "Room 404 Attendant"])
def test_words_of_the_title_close_nothing(title):
    assert posting_of(job().replace("Kiln Technician", title)).title == title


def test_a_dead_button_closes_however_far_down():
    rows = "".join(f"<p>Row {number}</p>" for number in range(60))
    assert read_page(job(after=f"{rows}<a class='button'>Applications closed</a>"), URL).kind == "closed"


def test_a_notice_under_an_advert_that_takes_applications_is_a_doubt():
    posting = posting_of(job(after=f"{APPLY}<div>This job has expired.</div>"))
    assert posting.doubts["id"] == 'the page takes applications, but also says "This job has expired."'


def test_a_notice_on_another_jobs_entry_closes_nothing():
    entries = "".join(f"<li><a href='/j/{n}'>Cook {n}</a><p>This job has expired</p></li>" for n in range(2))
    posting_of(page(f"<ul>{entries}</ul><main><h1>Kiln Technician</h1><div>{ADVERT}</div></main>"))


def test_a_site_that_will_be_back_is_down_and_not_gone():
    assert read_page("<title>Maintenance</title><h1>We will be back shortly</h1>", URL).kind == "outage"
