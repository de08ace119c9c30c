import json
from base64 import b64encode

from cryptography.hazmat.primitives import ciphers, padding

from jobspiders.spiders.moka import USUAL_IV
from tests.support import crawl, parse
from tools.standin import Answer, StandIn

PAGE = "https://app.mokahr.com/social-recruitment/lanxi/4410"
KEY = "0123456789abcdef"
TITLES = {"3b7d1c52-8e09-4a6f-9c13-5f2a7e0d4b81": "Welder", "4c8e2d63-9f1a-4b70-8d24-6a3b8f1e5c92": "机械工程师"}
FIRST = next(iter(TITLES))


def wrapped(data):
    padder = padding.PKCS7(128).padder()
    plain = padder.update(json.dumps({"success": True, "data": data}).encode()) + padder.finalize()
    encryptor = ciphers.Cipher(ciphers.algorithms.AES(KEY.encode()), ciphers.modes.CBC(USUAL_IV.encode())).encryptor()
    return Answer.json({"data": b64encode(encryptor.update(plain) + encryptor.finalize()).decode(), "necromancer": KEY})


def job(posting_id, title):
    return {"id": posting_id, "title": title, "jobDescription": "<p>Build arms.</p>", "locations": [], "commitment": ""}


def guarded_api(asked):
    """Answers on the third hop, and starts over at any hop that lacks the job page as its Referer."""
    if not asked.path.endswith("/website/job"):
        return None
    hop = int(asked.query.get("hop", 0))
    if asked.headers.get("Referer") != PAGE:
        return Answer.redirect(asked.path, 307)
    if hop < 2:
        return Answer.redirect(f"{asked.path}?hop={hop + 1}", 307)
    posting_id = asked.json()["jobId"]
    return wrapped(job(posting_id, TITLES[posting_id]))


def page_that_wants_its_cookie(asked):
    if asked.url != PAGE:
        return None
    if asked.headers.get("Cookie") != "seen=1":
        return Answer.redirect(PAGE, **{"Set-Cookie": "seen=1; Path=/"})
    return Answer("""<input id="init-data" value='{"org": {"id": "lanxi", "name": "Lanxi Robotics"}}'>""")


def test_two_postings_that_differ_only_in_their_fragments_are_both_read_through_the_redirects():
    with StandIn(guarded_api, page_that_wants_its_cookie) as web:
        ran = crawl(web, "boards", "urls=" + ",".join(f"{PAGE}#/job/{each}" for each in TITLES))
    assert ran.code == 0, ran.stderr
    assert {(each["id"], each["url"], each["title"], each["company"]) for each in ran.records} == {
        (f"moka:lanxi/4410:{each}", f"{PAGE}#/job/{each}", title, "Lanxi Robotics") for each, title in TITLES.items()
    }
    assert [asked.headers["Referer"] for asked in web.log if asked.method == "POST"] == [PAGE] * 6


def test_a_page_that_redirects_for_ever_costs_only_the_company():
    with StandIn(guarded_api, lambda asked: Answer.redirect(PAGE)) as web:
        record = parse(web, f"{PAGE}#/job/{FIRST}").record
    assert (record["title"], record["company"]) == ("Welder", None)


def test_a_total_of_zero_beside_real_rows_does_not_end_the_list():
    def site(asked):
        if asked.method != "POST":
            return None
        numbers = range(53)[asked.json()["offset"] :][:50]
        return wrapped({"jobs": [job(f"job-{n}", "Welder") for n in numbers], "jobStats": {"total": 0}})

    with StandIn(site) as web:
        ran = crawl(web, "moka", f"board={PAGE}")
    assert (ran.verdict["outcome"], len(ran.records)) == ("complete", 53)


def test_an_answer_that_cannot_be_unwrapped_is_a_failure_and_not_a_closed_posting():
    garbled = Answer.json({"data": b64encode(bytes(32)).decode(), "necromancer": KEY})
    with StandIn(page_that_wants_its_cookie, lambda asked: garbled) as web:
        ran = parse(web, f"{PAGE}#/job/{FIRST}")
    assert ran.code == 1
    assert "unexpected answer" in ran.last_line and "Traceback" not in ran.stderr


def test_a_list_without_a_total_that_repeats_its_first_page_is_partial():
    first_page = wrapped({"jobs": [job(f"job-{n}", "Welder") for n in range(50)]})
    with StandIn(lambda asked: first_page if asked.method == "POST" else None) as web:
        ran = crawl(web, "moka", f"board={PAGE}")
    assert (ran.verdict["outcome"], len(ran.records)) == ("partial", 50)


def test_a_district_is_placed_in_its_city_and_a_town_keeps_its_name():
    areas = {440305: ("Nanshan", "Guangdong"), 320583: ("Kunshan", "Jiangsu")}
    places = [{"cityId": code, "cityName": n, "provinceName": p, "country": "China"} for code, (n, p) in areas.items()]
    answer = wrapped(job(FIRST, "Welder") | {"locations": places})
    with StandIn(lambda asked: answer if asked.method == "POST" else None) as web:
        record = parse(web, f"{PAGE}#/job/{FIRST}").record
    assert [place["city"] for place in record["locations"]] == ["Shenzhen", "Kunshan"]
