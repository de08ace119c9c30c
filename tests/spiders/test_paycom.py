import json
from itertools import count

from tests.support import job_page, warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

PORTAL = "https://www.paycomonline.net/v4/ats/web.php/portal/7C1E55A09B3D4F68A1C47D9E0B2F6A35"
API = "https://portal.us-cent.paycomonline.net/"


def paycom(api=API, expires_at_row=None):
    """Five postings, two to a page. The first token is refused once the list reaches `expires_at_row`."""
    tokens, expired = count(1), set()

    def site(asked):
        if asked.path.endswith("/career-page"):
            settings = {"sessionJWT": f"t{next(tokens)}", "libConfig": json.dumps({"atsPortalMantleServiceUrl": api})}
            return Answer(f"<script>var configsFromHost = {json.dumps(settings)};</script>")
        if asked.method == "POST" and asked.json()["skip"] == expires_at_row:
            expired.add("t1")
        if asked.headers["Authorization"] in expired:
            return Answer(status=401)
        if asked.method == "POST":
            rows = [{"jobId": n, "jobTitle": "Picker"} for n in range(1, 6)][asked.json()["skip"] :][:2]
            return Answer.json({"jobPostingPreviews": rows, "jobPostingPreviewsCount": 5})
        job = {"jobTitle": "Picker", "description": "Pick pears."}
        return Answer.json({"jobPosting": job}) if "/job-postings/" in asked.path else None

    return site


def test_a_token_that_expires_in_mid_harvest_is_renewed():
    with StandIn(paycom(expires_at_row=2)) as web:
        ran = warm_crawl(web, "paycom", f"board={PORTAL}/career-page")
    assert (ran.verdict["outcome"], [each["description_text"] for each in ran.records]) == (
        "complete",
        ["Pick pears."] * 5,
    )


def test_the_token_goes_only_to_a_host_of_paycoms():
    with StandIn(paycom(api="https://paycomonline.net.other.example/")) as web:
        assert warm_crawl(web, "paycom", f"board={PORTAL}/career-page").verdict["outcome"] == "failed"
    assert {asked.host for asked in web.log} == {"www.paycomonline.net"}


def test_a_list_that_robots_txt_closes_is_blocked():
    robots = {f"{API}robots.txt": "User-agent: *\nDisallow: /\nAllow: /api/ats/job-postings/\n"}
    with StandIn(pages(robots), paycom()) as web:
        verdict = warm_crawl(web, "paycom", f"board={PORTAL}/career-page").verdict
    assert verdict["outcome"] == "blocked" and "ROBOTSTXT_OBEY" in verdict["cause"]


def test_a_page_without_a_token_is_read_from_its_markup():
    with StandIn(pages({f"{PORTAL}/jobs/7": job_page(title="Picker")})) as web:
        assert warm_parse(web, f"{PORTAL}/jobs/7").record["title"] == "Picker"
