"""The report, in a real Chromium. Every test also fails on a script error, a policy violation or a request."""

import io
import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from scrapy.crawler import Crawler
from scrapy.spiders import Spider

from jobspiders.exporters.report import ReportExporter
from jobspiders.signals import board_finished
from tests.exporters.samples import ZURICH, export, full_job, job, large_harvest, pay, place, verdict


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[offline])


@pytest.fixture
def show(browser, tmp_path):
    path = tmp_path / "report.html"
    page = browser.new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda request: request.url != path.as_uri() and trouble.append(request.url))

    def show(items, **options):
        path.write_bytes(export(ReportExporter, items, **options))
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert not trouble


def lines(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_verdicts_sent_before_the_exporter_was_built_are_shown():
    crawler, other = Crawler(Spider), Crawler(Spider)
    crawler.signals.send_catch_log(board_finished, verdict=verdict("demo:early", "gone"))
    other.signals.send_catch_log(board_finished, verdict=verdict("demo:elsewhere", "failed"))
    file = io.BytesIO()
    exporter = ReportExporter.from_crawler(crawler, file)
    exporter.start_exporting()
    crawler.signals.send_catch_log(board_finished, verdict=verdict("demo:late", "complete"))
    exporter.finish_exporting()
    harvest = json.loads(re.search(rb'data-kind="harvest">(.*?)</script>', file.getvalue())[1])
    assert [each["board"] for each in harvest["verdicts"]] == ["demo:early", "demo:late"]


def test_an_empty_harvest_still_explains_itself(show):
    page = show([], verdicts=[verdict("demo:a", "empty"), verdict("demo:b", "blocked", cause="robots.txt forbids it")])
    assert lines(page, "#verdicts tr") == [
        "demo:b blocked 0 0 0 0 robots.txt forbids it Visit",
        "demo:a empty 0 0 0 0 Visit",
    ]
    expect(page.locator("#nothing")).to_have_text("This harvest gave no jobs.")
    expect(page.locator("footer")).to_contain_text("GeoNames")


def test_charts_count_open_jobs_and_keep_units_apart(show):
    salaries = [pay(100_000, 120_000), pay(130_000, None), pay(20, 30, period="hour"), pay(9e6, 9e6, "JPY")]
    jobs = [full_job(salary=salary) for salary in [*salaries, pay(5, 6, currency=None)]]
    page = show([*jobs, job(), full_job(status="closed")])
    assert lines(page, "#pay-unit option") == ["USD per year (2)", "USD per hour (1)", "JPY per year (1)"]
    assert sum(map(int, lines(page, "#pay .number"))) == 2
    expect(page.locator("#pay-note")).to_contain_text(re.compile("Median 120,000 USD per year.*period: 1"))
    page.select_option("#pay-unit", "USD per hour")
    expect(page.locator("#pay-note")).to_contain_text("Median 25 USD per hour")
    assert lines(page, "#countries li") == ["United States 5", "Switzerland 5"]
    assert "Salary 83%" in lines(page, "#fields li")
    expect(page.locator("#fields li", has_text="Salary").get_by_role("img")).to_have_accessible_name("text: 5")


def test_search_and_filters(show):
    usher = job(2, title="Usher", board="tarnwick", locations=[place(country="GB")], workplace="remote")
    page = show([job(locations=[ZURICH]), usher], verdicts=[verdict("demo:tarnwick", "complete")])
    steps = [
        (lambda: page.fill("#search", "ZURICH kiln"), ["Kiln Engineer"]),
        (lambda: page.fill("#search", "united kingdom"), ["Usher"]),
        (lambda: page.select_option("#country", "CH"), []),
        (lambda: page.click("text=Clear"), ["Kiln Engineer", "Usher"]),
        (lambda: page.click("#verdicts button"), ["Usher"]),
    ]
    for act, titles in steps:
        act()
        expect(page.locator("#jobs strong")).to_have_text(titles)


def test_a_job_opens_and_closes_by_keyboard(show):
    page = show([full_job(), job(2, title="Usher")])
    page.locator("#jobs button").last.focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#description strong")).to_have_text("six kilns")
    assert "We pay $90k-120k a year." in lines(page, "#evidence blockquote")
    assert lines(page, "#evidence dl")[0] == "salary not in source min: 5000"
    assert lines(page, "#evidence .part") == ["currency inferred"]
    page.keyboard.press("ArrowRight")
    expect(page.locator("#job-title")).to_have_text("Usher")
    page.keyboard.press("Escape")
    expect(page.locator("#jobs button").last).to_be_focused()
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()


def test_scraped_text_stays_text(show):
    markup = "</script><!--<img src=x onerror=alert(1)> $script \ud83d"
    shown = markup.replace("\ud83d", "\ufffd")
    item = full_job(
        title=markup,
        company=markup,
        url="javascript:alert(1)",
        locations=[place(text=markup)],
        description_html=f'<p id="jobs" style="color:red">Kept</p><a href="javascript:go()">a</a><img src=x>{markup}',
        provenance={"title": {"source": "text", "quote": markup}},
        rejected=[{"field": "company", "value": markup, "reason": "not_in_source"}],
    )
    page = show([item], verdicts=[verdict(markup, "failed", cause=markup)])
    page.click("#jobs button")
    expect(page.locator("#job-title")).to_have_text(shown)
    expect(page.locator("#description p")).to_have_text("Kept")
    expect(page.locator("#verdicts td").first).to_have_text(shown)
    assert page.locator("img, [href^=javascript], #description [id], #description [style]").count() == 0


def test_other_items_and_chosen_fields(show):
    page = show([{"title": "Usher", "company": "Tarnwick Hall"}], fields_to_export={"title": "Job"})
    page.click("#jobs button")
    expect(page.locator("#evidence dd")).to_have_text(["Usher"])


def test_ten_thousand_jobs(show):
    page = show(large_harvest(10_000))
    expect(page.locator("#count")).to_have_text("10,000 jobs")
    page.click("#more")
    expect(page.locator("#jobs li")).to_have_count(100)
    page.fill("#search", "zeppelin")
    expect(page.locator("#count")).to_have_text("0 of 10,000 jobs")
    page.check("#deep")
    expect(page.locator("#jobs strong")).to_have_text(["Potter 9999"], timeout=120_000)
    page.click("#jobs button")
    expect(page.locator("#description")).to_contain_text("You will moor the zeppelin.")
