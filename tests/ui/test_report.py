"""The HTML report."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from jobspiders.exporters.report import ReportExporter
from tests.exporters.samples import ZURICH, export, full_job, job, large_harvest, pay, place, verdict
from tests.support import job_page, scrapy
from tests.ui.looking import PHONE, cut_off, downloaded, lines
from tools.demo import harvest_samples
from tools.standin import StandIn, pages


@pytest.fixture
def show(visit, tmp_path):
    def show(items, **options):
        path = tmp_path / "report.html"
        path.write_bytes(export(ReportExporter, items, **options))
        return visit(path.as_uri())

    return show


def yearly(low, high, currency="USD", times=1, **values):
    return pay(low, high, currency, **values) | {"yearly_min": low * times, "yearly_max": high and high * times}


def shown_by_board(page):
    """For each board, how many jobs it read and how many a click on it lists."""
    return page.locator("#verdicts tr").evaluate_all("""rows => rows.map((row) => {
        row.querySelector("button")?.click();
        const listed = row.querySelector("button") ? document.querySelectorAll("#jobs li").length : 0;
        return [row.cells[0].textContent, parseInt(row.cells[2].textContent), listed];
    })""")


def test_every_sample_board_shows_as_many_jobs_as_it_read(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "jobspiders.settings")
    harvest_samples()
    page = visit((tmp_path / "jobs.html").as_uri())
    boards = shown_by_board(page)
    assert len(boards) > 30
    assert [each for each in boards if not each[1] == each[2] > 0] == []


def test_shared_and_lone_jobs_an_export_and_a_night_without_changes(visit, tmp_path):
    site = "https://quillmoor.example"
    titles = {1: "Lamp Keeper", 2: "Kiln Engineer", 3: "Glaze Chemist", 4: "Night Porter"}

    def listing(*numbers):
        links = "".join(f'<li><a href="/jobs/{n}00{n}">{titles[n]}</a></li>' for n in numbers)
        return f"<html><body><h1>Open jobs</h1><ul>{links}</ul></body></html>"

    bodies = {f"{site}/jobs/{n}00{n}": job_page(title=title) for n, title in titles.items()}
    bodies |= {f"{site}/careers": listing(1, 2, 3), f"{site}/vacancies": listing(2, 3)}
    crawl = [
        "crawl",
        "boards",
        "-a",
        f"urls={site}/careers,{site}/vacancies,{site}/jobs/4004",
        "-s",
        "DOWNLOAD_DELAY=0",
    ]
    with StandIn(pages(bodies)) as web:

        def report(name, *arguments):
            scrapy(web, *arguments, "-O", tmp_path / name)
            return visit((tmp_path / name).as_uri())

        page = report("all.html", *crawl)
        assert sorted(each[1:] for each in shown_by_board(page)) == [[1, 1], [2, 2], [3, 3]]
        assert lines(page, "#totals div")[0] == "Open jobs 4"
        page = report("changes.html", *crawl, "-a", "only=changes")
        assert lines(page, "h1, #totals div, #remark") == [
            *("Report of changes", "Changes 0", "New 0", "Updated 0", "Closed 0", "Nothing has changed.")
        ]
        page = report("export.html", "export", "--title", "kiln")
        assert lines(page, "h1, #jobs strong") == ["Jobs report", "Kiln Engineer"]
        assert len(lines(page, "#verdicts tr")) == 3
        page = report("after.html", "export", "--after", "0")
        assert lines(page, "h1, #count") == ["Report of changes", "4 changes"]


def test_an_empty_harvest_still_explains_itself(show):
    page = show([], verdicts=[verdict("demo:a", "empty"), verdict("demo:b", "blocked", cause="robots.txt forbids it")])
    assert lines(page, "#verdicts tr") == [
        "demo:b blocked 0 0 0 0 0 robots.txt forbids it Visit",
        "demo:a empty 0 0 0 0 0 Visit",
    ]
    assert lines(page, "#remark") == ["This report holds no jobs."]
    expect(page.locator("footer")).to_contain_text("GeoNames")


def test_charts_count_open_jobs_and_filter_them(show):
    hourly = yearly(14.2, 16, "GBP", times=2080, period="hour")
    salaries = [yearly(100_000, 120_000), yearly(130_000, None), hourly, pay(5, 6, currency=None)]
    jobs = [full_job(salary=salary, seniority="senior", skills=["SQL"]) for salary in salaries]
    junior = job(title="Usher", seniority="entry", skills=["SQL", "Go"], workplace="onsite", visa_sponsorship=False)
    page = show([*jobs, junior, full_job(status="closed")])
    assert lines(page, "#count") == ["6 jobs, 1 closed"]
    assert "£14.20 – £16.00 an hour" in lines(page, "#jobs .sum")
    assert lines(page, "#workplace-chart li") == ["Hybrid 4", "On site 1"]
    assert lines(page, "#seniority-chart li") == ["Entry level 1", "Senior 4"]
    assert lines(page, "#category-chart :is(li, .note)") == ["Engineering 4", "1 not stated"]
    assert lines(page, "#country-chart li") == ["United States 4", "Switzerland 4"]
    assert {"Pay 80%", "Visa 20%"} <= set(lines(page, "#fields-chart li"))
    assert lines(page, "#currency option") == ["USD (2)", "GBP (1)"]
    assert sum(map(int, lines(page, "#pay-chart .number"))) == 2
    expect(page.locator("#pay-chart .note")).to_have_text(re.compile(r"Median \$120,000.*1 job left out"))

    page.select_option("#currency", "GBP")
    page.fill("#search", "kilm")
    expect(page.locator("#currency option")).to_have_text(["GBP (0)"])
    page.fill("#search", "kiln")
    expect(page.locator("#pay-chart .note")).to_contain_text("Median £31,408")

    page.click("#clear")
    page.click("#skill-chart >> text=Go")
    assert lines(page, "#jobs strong, #chips button") == ["Go", "Usher"]
    page.click("#chips button")
    assert len(lines(page, "#jobs li")) == 6


@pytest.mark.parametrize(
    ("toronto", "shown"),
    [
        (yearly(80_000, 90_000, "CAD"), "CA$80,000 – CA$90,000 a year"),
        (yearly(80_000, 90_000, text="Toronto: USD 80-90k"), "$80,000 – $90,000 a year"),
    ],
)
def test_a_country_gets_its_own_pay_range(show, toronto, shown):
    places = [place("Denver", "CO", "US"), place("Toronto", "ON", "CA")]
    page = show([job(locations=places, salary=yearly(140_000, 160_000), other_salaries=[toronto])])
    page.select_option("#country", "CA")
    assert lines(page, "#jobs .sum, #jobs .about") == [shown, "demo:quillmoor · Toronto, ON, Canada +1"]
    expect(page.locator("#pay-chart .note")).to_contain_text("85,000")


def test_search_is_by_whole_words_in_any_spelling(show):
    area = {"countries": ["US"], "regions": [], "excluded": ["US-TX"], "text": "anywhere in the US but Texas"}
    jobs = [
        job(1, title="Art Teacher", locations=[place("Leeds", "England", "GB")], employment_type="full_time"),
        job(
            2, title="Partner, Smart Kilns", locations=[place("Kyiv", None, "UA"), ZURICH], employment_type="part_time"
        ),
        job(3, title="Women's Coach", locations=[place("Munich", "Bavaria", "DE", text="München")]),
        job(4, title="C++ Developer", locations=[place("Łódź", None, "PL"), place("Austin", "TX", "US")]),
        job(5, title="高级Java工程师", skills=["C"], remote_area=area),
    ]
    page = show(jobs)
    found = {
        "UK": [1],
        "art": [1],
        "full-time": [1],
        '"united kingdom" teacher': [1],
        "ZURICH kilns": [2],
        "demo:quillmoor:2": [2],
        "quillmoor": [],
        "München": [3],
        "deutschland": [3],
        "women’s": [3],
        "Texas": [4],
        "lodz": [4],
        "c++": [4],
        "c": [5],
        "java": [5],
        "工程": [5],
        "usa (": [4, 5],
    }
    for query, numbers in found.items():
        page.evaluate("query => location.hash = new URLSearchParams({q: query})", query)
        expect(page.locator("#search")).to_have_value(query)
        assert lines(page, "#jobs strong") == [jobs[number - 1].title for number in numbers], query
    page.fill("#search", "teac")
    expect(page.locator("#remark")).to_contain_text("starts with it")
    assert lines(page, "#jobs strong") == ["Art Teacher"]


def test_keys_back_and_reload(show):
    long = "<p>Keep <strong>six kilns</strong> hot.</p>" * 200
    page = show([full_job(description_html=long), job(2, title="Kiln Cleaner"), job(3, title="Usher")])
    page.keyboard.press("/")
    page.keyboard.type("kiln")
    expect(page.locator("#count")).to_have_text("2 of 3 jobs")
    page.locator("#jobs button").last.focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#job-title")).to_have_text("Kiln Engineer")
    for key in ("PageDown", "Space"):
        before = page.evaluate("() => sheet.scrollTop")
        page.keyboard.press(key)
        page.wait_for_function("before => sheet.scrollTop > before + 500", arg=before)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#job-title")).to_have_text("Kiln Cleaner")
    page.go_back()
    expect(page.locator("#jobs button").last).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#viewer")).to_be_visible()
    page.reload()
    expect(page.locator("#job-title")).to_have_text("Kiln Cleaner")
    page.keyboard.press("Escape")
    page.wait_for_url(re.compile("#q=kiln$"))
    expect(page.locator("#search")).to_have_value("kiln")
    assert lines(page, "#count") == ["2 of 3 jobs"]


def test_a_job_shows_each_value_with_its_words(show):
    quotes = {
        "salary": "We pay $90k-120k a year.",
        "workplace": "a year. Hybrid work",
        "skills": "• Go and SQL",
        "requirements": "You bring",
    }
    item = full_job(
        title="KILN ENGINEER #41",
        display_title="Kiln Engineer",
        description_html="<p>Going far. We pay <b>$90k</b>–120k a&nbsp;year. Hybrid workApply<li>Go and SQL",
        skills=["Go", "SQL"],
        requirements=["Go and SQL"],
        experience_years=0,
        visa_sponsorship=False,
        remote_area={"countries": ["US"], "regions": [], "excluded": ["US-TX"], "text": None},
        doubts=[{"field": "workplace", "reason": "the advert only implies it"}],
        revision=7,
    )
    item.provenance |= {name: {"source": "text", "quote": quote} for name, quote in quotes.items()}
    page = show([item])
    page.click("#jobs button")
    expect(page.locator("#job-title")).to_have_text("Kiln Engineer")
    values = lines(page, ".value")
    assert values[0] == "Pay Show text $90,000 – $120,000 a year Currency inferred We pay $90k-120k a year."
    assert {"Experience None needed", "Visa sponsorship Not offered"} <= set(values)
    assert "Remote from United States, but not US-TX" in values
    assert lines(page, ".doubts li, .doubted .name") == ["Workplace: the advert only implies it", "Workplace Check"]
    assert lines(page, ".missing li") == ["Seniority", "Education", "Benefits"]
    assert page.locator(".rejected dd").text_content() == "min: 5000 Not in source"
    assert "revision7" in page.locator(".others").text_content()
    for name, words in [("pay", "We pay $90k–120k a\xa0year"), ("skills", "GoSQL"), ("requirements", "Go and SQL")]:
        page.get_by_role("button", name=f"Show {name} in the advert").click()
        assert "".join(page.locator("mark.chosen").all_text_contents()) == words
    assert page.locator("[data-key=workplace] .show").count() == 1  # though its last word runs into the next
    page.click("mark:text-is('SQL')")
    assert lines(page, ".value.chosen .name") == ["Skills"]


def test_scraped_text_stays_text(show):
    markup = "</script><!--<img src=x onerror=alert(1)> $script \ud83d"
    shown = markup.replace("\ud83d", "\ufffd")
    item = full_job(
        title=markup,
        company=markup,
        url="javascript:alert(1)",
        skills=[markup],
        locations=[place(text=markup)],
        description_html=f'<p id="jobs">Kept</p><a href="javascript:go()">a</a><img src=x><form name=x>{markup}',
        provenance={"title": {"source": "text", "quote": markup}},
        doubts=[{"field": markup, "reason": markup}],
        rejected=[{"field": "company", "value": markup, "reason": "not_in_source"}],
    )
    page = show([item], verdicts=[verdict(markup, "failed", cause=markup)])
    page.click("#jobs button")
    expect(page.locator("#job-title")).to_have_text(shown)
    expect(page.locator(".description p")).to_have_text("Kept")
    expect(page.locator("#verdicts th")).to_have_text(shown)
    assert page.locator("img, [href^=javascript], .description :is([id], form)").count() == 0


def test_the_rows_that_match_are_downloaded_and_formulas_stay_text(show):
    page = show([full_job(title='=HYPERLINK("x") Kiln'), job(2, title="Usher"), job(3, title="Kiln\nCleaner, Zürich")])
    page.fill("#search", "kiln")
    expect(page.locator("#count")).to_have_text("2 of 3 jobs")
    name, text = downloaded(page, "#download")
    rows = [(row["title"], row["salary_min"]) for row in csv.DictReader(io.StringIO(text, newline=""))]
    assert (name, rows) == ("jobs.csv", [('\'=HYPERLINK("x") Kiln', "90000"), ("Kiln\nCleaner, Zürich", "")])


def test_other_items_and_chosen_fields(show):
    page = show([{"title": "Usher", "company": "Tarnwick Hall"}], fields_to_export={"title": "Job"})
    assert downloaded(page, "#download")[1].split() == ["Job", "Usher"]
    page.click("#jobs button")
    expect(page.locator(".said")).to_have_text(["Usher"])


def test_on_a_phone(show):
    table = f"<table><tr>{'<td>1,250,000.00</td>' * 8}</tr></table>"
    troubled = verdict("demo:quillmoor", "partial", found=1, stated_total=2, cause="one page of the list is missing")
    page = show([full_job(description_html=table)], verdicts=[troubled])
    page.set_viewport_size(PHONE)
    page.click("#tabs >> text=Charts")
    expect(page.locator("#pay-chart")).to_be_in_viewport()
    page.click("#tabs >> text=Boards")
    assert cut_off(page, "#totals div, #verdicts :is(th, .cause, [data-label=read])") == []
    page.click("#verdicts button")
    assert cut_off(page, "#jobs span, #filters select, #download") == []
    page.click("#jobs button")
    assert page.locator(".description td").first.bounding_box()["height"] < 40
    assert cut_off(page, "#close, .description table, .value") == []


def test_thousands_of_jobs_are_written_as_they_come(visit, tmp_path):
    path = tmp_path / "report.html"
    sizes = []

    def watched(jobs):
        for each in jobs:
            sizes.append(file.tell())
            yield each

    with path.open("wb") as file:
        export(ReportExporter, watched(large_harvest(2000)), file)
    assert sizes[-1] > 0.9 * path.stat().st_size
    page = visit(path.as_uri())
    page.click("#more")
    expect(page.locator("#jobs li")).to_have_count(100)
    page.fill("#search", "zeppelin")
    expect(page.locator("#count")).to_have_text("0 of 2,000 jobs")
    page.check("#deep")
    expect(page.locator("#jobs strong")).to_have_text(["Potter 1999"], timeout=60_000)
    page.click("#jobs button")
    expect(page.locator(".description")).to_contain_text("You will moor the zeppelin.")
