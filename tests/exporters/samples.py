"""Invented records, and a way to put them through an exporter."""

import io
import random

from jobspiders.items import Job
from jobspiders.verdicts import Verdict


def place(city=None, region=None, country=None, latitude=None, longitude=None, text=None):
    return {
        "city": city,
        "region": region,
        "country": country,
        "latitude": latitude,
        "longitude": longitude,
        "text": text,
    }


def pay(low, high, currency="USD", period="year", text=None):
    return {"min": low, "max": high, "currency": currency, "period": period, "text": text} | {
        "basis": "base",
        "yearly_min": low if period == "year" else None,
        "yearly_max": high if period == "year" else None,
    }


PORTLAND = place("Portland", "Maine", "US", 43.66, -70.26, "Portland, ME")
ZURICH = place("Zürich", "Zürich", "CH", 47.37, 8.55, "Zürich")


def job(number=1, **values):
    key = f"demo:quillmoor:{number}"
    known = {
        "id": key,
        "opening_id": key,
        "platform": "demo",
        "board": "quillmoor",
        "url": f"https://jobs.example/quillmoor/{number}",
        "title": "Kiln Engineer",
    }
    return Job(**known | values)


def full_job(number=1, **values):
    known = {
        "company": "Quillmoor Ceramics",
        "employer_type": "company",
        "locations": [PORTLAND, ZURICH],
        "workplace": "hybrid",
        "employment_type": "contract",
        "salary": pay(90_000.0, 120_000.0, text="$90k-120k a year"),
        "other_salaries": [pay(52.5, None, "CHF", "hour")],
        "categories": ["Engineering"],
        "requirements": ["Three years with kilns", "A driving licence"],
        "description_html": "<h2>The work</h2><p>Keep <strong>six kilns</strong> hot.</p><ul><li>Glaze</li></ul>",
        "description_markdown": "## The work\n\nKeep **six kilns** hot.\n\n- Glaze",
        "description_text": "The work\nKeep six kilns hot.\nGlaze",
        "posted_at": "2026-03-02T09:30:00+01:00",
        "expires_at": "2999-01-31",
        "status": "new",
        "provenance": {
            "title": {"source": "api", "quote": None},
            "salary": {"source": "text", "quote": "We pay $90k-120k a year."},
            "salary.currency": {"source": "inferred", "quote": None},
        },
        "rejected": [{"field": "salary", "value": {"min": 5000}, "reason": "not_in_source"}],
    }
    return job(number, **known | values)


def export(exporter_class, items, file=None, **options):
    file = file or io.BytesIO()
    exporter = exporter_class(file, **options)
    exporter.start_exporting()
    for item in items:
        exporter.export_item(item)
    exporter.finish_exporting()
    return file.getvalue() if isinstance(file, io.BytesIO) else None


def verdict(board, outcome, **values):
    return Verdict(board=board, url="https://jobs.example/board", outcome=outcome, **values)


def large_harvest(count):
    """Jobs with descriptions of about 8 KB. Only the last one mentions a zeppelin."""
    dice = random.Random(1)
    words = ["".join(dice.choices("etaoinshrdlu", k=dice.randint(2, 10))) for _ in range(3000)]
    bodies = [f"<p>{' '.join(dice.choices(words, k=1100))}</p>" for _ in range(20)]
    for number in range(count):
        last = "<p>You will moor the zeppelin.</p>" * (number == count - 1)
        yield full_job(number, title=f"Potter {number}", description_html=bodies[number % 20] + last)
