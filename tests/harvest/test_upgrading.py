"""Sites that an earlier release harvested as `generic`, and that now have a spider.

generic-sites.sql is the store that format 2's last release wrote from `sites(BEFORE)`.
"""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path

from tests.support import job_page, warm_crawl
from tools.standin import Answer, StandIn, pages

TITLES = {1: "Lamp Keeper", 2: "Harbour Pilot", 3: "Dock Welder", 4: "Ferry Cook", 5: "Net Mender"}
BEFORE, AFTER = (1, 2, 3, 4), (1, 2, 3, 5)
JOIN, GUPY, LOXO = "https://join.com/companies", "https://quay.gupy.io", "https://jobs.quay.example"
LONE = {"https://dock.careerplug.com/jobs/4001": 1, "https://dock.careerplug.com/jobs/4004": 4}
LONE |= {f"{JOIN}/dock/9001-lamp-keeper": 1, f"{JOIN}/dock/9004-ferry-cook": 4}
LISTED = [f"{JOIN}/quay", f"{GUPY}/", f"{LOXO}/quay", *LONE]


def advert(job, props=None):
    return job_page(title=TITLES[job]).replace("</body>", data(props) + "</body>")


def data(props):
    return f'<script id="__NEXT_DATA__">{json.dumps({"props": {"pageProps": props}})}</script>' if props else ""


def listing(links, more=""):
    rows = "".join(f'<li><a href="{link}">{TITLES[job]}</a></li>' for job, link in links.items())
    return f"<html><head><title>Jobs at Quay</title></head><body><h1>Open jobs</h1><ul>{rows}</ul>{more}</body></html>"


def on_join(job):
    """Its `id` is not the number in its URL."""
    return {"id": job, "idParam": f"900{job}-{TITLES[job].lower().replace(' ', '-')}", "title": TITLES[job]}


def sites(jobs):
    join = {job: f"{JOIN}/quay/{on_join(job)['idParam']}" for job in jobs}
    gupy = {job: f"{GUPY}/jobs/400{job}" for job in jobs}
    loxo = {job: "/job/" + b64encode(f"77-quay00{job}".encode()).decode() for job in jobs}
    state = {"company": {"id": 7}, "jobs": {"items": list(map(on_join, jobs)), "pagination": {"total": len(jobs)}}}
    bodies = {
        LISTED[0]: listing(join, data({"initialState": state})),
        LISTED[1]: listing(gupy, data({"jobs": [{"id": 4000 + job, "title": TITLES[job]} for job in jobs]})),
        LISTED[2]: listing(loxo, '<meta content="@loxo_recruiting" property="twitter:site">'),
    }
    for job in jobs:
        urls = [join[job], gupy[job], LOXO + loxo[job], *(url for url in LONE if LONE[url] == job)]
        bodies |= {url: advert(job, {"initialState": {"job": on_join(job)}} if JOIN in url else None) for url in urls}
    return pages({url: Answer(body) for url, body in bodies.items()})


def test_their_jobs_are_neither_doubled_nor_left_open():
    def night(jobs):
        web.sites = [sites(jobs)]
        ran = warm_crawl(web, "boards", f"urls={','.join(LISTED)}", "DOWNLOAD_DELAY=0")
        return {record["id"] for record in ran.records if record["status"] == "closed"}

    def open_ids():
        return {key for (key,) in store.execute("SELECT id FROM postings WHERE closed_at IS NULL")}

    def on_boards(jobs):
        forms = ("join:quay:{}", "gupy:quay:400{}", "loxo:77:quay00{}")
        return {form.format(job) for form in forms for job in jobs}

    with StandIn() as web, closing(sqlite3.connect(web.folder / "store.db")) as store:
        store.executescript(Path(__file__).with_name("generic-sites.sql").read_text())
        former = open_ids()
        assert len(former) == 16 and all(key.startswith("generic:") for key in former)

        told = night(AFTER)
        assert open_ids() & former == {f"generic:{url[8:].replace('/', ':/', 1)}" for url in LONE if LONE[url] == 4}
        told |= night(AFTER)  # a listed URL that is not found closes once a later run agrees
        assert open_ids() == on_boards(AFTER) | {"careerplug:dock:4001", "join:dock:1"}
        renamed = {"generic:dock.careerplug.com:/jobs/4001", "generic:join.com:/companies/dock/9001-lamp-keeper"}
        # A job that is still at the same address keeps its history, and no closing is told.
        renamed |= {f"generic:quay.gupy.io:/jobs/400{job}" for job in (1, 2, 3)}
        renamed |= {f"generic:join.com:/companies/quay/{on_join(job)['idParam']}" for job in (1, 2, 3)}
        assert told == former - renamed

        night((2, 3, 5))
        night((2, 3, 5))
        assert open_ids() == on_boards((2, 3, 5))
