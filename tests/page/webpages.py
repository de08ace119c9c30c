"""Parts from which the page tests build their pages."""

import json

from jobspiders.page.reading import read_page
from jobspiders.text.richtext import rich_text

URL = "https://www.skerrow.example/careers/kiln-technician"
INTRO = "Skerrow fires tiles for harbours and lighthouses, and we are looking for a technician to run our kilns."
TASKS = ["Load and unload the three gas kilns each morning", "Record every firing curve in the plant's logbook"]
NEEDS = ["Two years of experience with industrial furnaces", "A current licence to drive a forklift truck"]
PERKS = ["Thirty days of paid leave in every year", "A hot lunch in the works canteen each day"]
MENU = '<nav><a href="/">Home</a> <a href="/tiles">Tiles</a> <a href="/careers">Careers</a></nav>'
SMALL_PRINT = "<footer><p>Registered office: 4 Quay Lane, Bristol. Calls may be recorded for training.</p></footer>"


def section(heading, items, tag="h2"):
    return f"<{tag}>{heading}</{tag}><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


ADVERT = f"<p>{INTRO}</p>{section('Responsibilities', TASKS)}{section('Requirements', NEEDS)}"


def page(body, title="Kiln Technician | Skerrow", head="", lang="en"):
    return (
        f'<!doctype html><html lang="{lang}"><head><title>{title}</title>{head}</head>'
        f"<body>{MENU}{body}{SMALL_PRINT}</body></html>"
    )


def job(header="", after="", advert=ADVERT, **options):
    return page(f"<main><h1>Kiln Technician</h1>{header}<div>{advert}</div>{after}</main>", **options)


def json_ld(data):
    return f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'


def schema(**properties):
    return {"@type": "JobPosting", "title": "Kiln Technician", "description": ADVERT, **properties}


def posting_of(html, url=URL):
    reading = read_page(html, url)
    assert reading.kind == "posting", reading.reason
    return reading.posting


def lines_of(posting):
    return [line.lstrip("-• ") for line in rich_text(posting.description).text.splitlines() if line]


ADVERT_LINES = [INTRO, "Responsibilities", *TASKS, "Requirements", *NEEDS]
