"""Site profiles, as a user writes and runs them."""

import re

import pytest
from scrapy.settings import Settings

from jobspiders.sites.profiles.loading import ProfileError, load_profiles
from tests.sites.careers import harvest, outcome, titles
from tests.support import job_page, parse
from tools.project import ROOT
from tools.standin import StandIn, pages

SITE = "https://jobs.quay.example"
EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "profiles.md").read_text(encoding="utf-8"), re.DOTALL)[1]


def board(*rows, more=""):
    cells = "".join(
        f"<tr class='vacancy'><td><a class='name' href='/v/{n}'>{title}</a></td><td class='town'>Perth</td></tr>"
        for n, title in rows
    )
    return f"<table>{cells}</table>{more}"


def vacancy(title, more=""):
    return (
        f"<h1>Quay Schools</h1><h2 class='name'>{title}</h2><time>03/04/2026</time>{more}"
        "<span class='pay'>$90,000 a year</span>"
        "<div class='advert'><p>Teach <b>sums</b>.</p><p class='share'>Share</p></div>"
    )


@pytest.fixture
def profile(tmp_path):
    (tmp_path / "quay.toml").write_text(EXAMPLE)
    return tmp_path


def test_the_manuals_profile_reads_a_board_and_a_posting(profile):
    site = {
        f"{SITE}/": board((1, "Sums"), more="<a class='onward' href='/?from=1'>+</a><p class='count'>1-1 of 2</p>"),
        f"{SITE}/?from=1": board((2, "Letters")),
        f"{SITE}/v/1": vacancy("Sums"),
        f"{SITE}/v/2": vacancy("Letters"),
    }
    with StandIn(pages(site)) as web:
        ran = harvest(web, url=SITE, PROFILES=profile)
        assert outcome(ran) == ("complete", ["Letters", "Sums"])
        record = next(each for each in ran.records if each["title"] == "Sums")
        assert parse(web, f"{SITE}/v/1", PROFILES=profile / "quay.toml").record["id"] == record["id"]

        site[f"{SITE}/v/1"] = vacancy("Sums", "<p class='filled'>Thank you</p>")
        assert parse(web, f"{SITE}/v/1", PROFILES=profile).code == 3
        site[f"{SITE}/"] = "<p class='nothing'>Come again</p>"
        del site[f"{SITE}/v/2"]
        assert titles(harvest(web, url=SITE, PROFILES=profile), "closed") == ["Letters", "Sums"]
    assert (record["description_markdown"], record["posted_at"]) == ("Teach **sums**.", "2026-04-03")
    assert (record["school"], record["provenance"]["company"]["source"]) == ("Quay Grammar School", "default")
    assert [(each["city"], each["country"]) for each in record["locations"]] == [("Perth", "AU")]
    assert (record["salary"]["min"], record["salary"]["currency"]) == (90000, "AUD")


def test_a_local_time_keeps_its_instant_when_the_profile_names_the_zone(profile):
    (profile / "quay.toml").write_text('site = "jobs.quay.example"\ntime_zone = "Asia/Seoul"')
    with StandIn(pages({f"{SITE}/v/1": job_page(datePosted="2026-05-04T02:15:00")})) as web:
        assert parse(web, f"{SITE}/v/1", PROFILES=profile).record["posted_at"] == "2026-05-04T02:15:00+09:00"


def test_a_board_whose_layout_has_changed_is_not_empty(profile):
    with StandIn(pages({f"{SITE}/": "<ul><li>Sums</li></ul>"})) as web:
        assert outcome(harvest(web, url=SITE, PROFILES=profile)) == ("failed", [])


def test_a_mistake_stops_the_run_before_any_request(profile):
    (profile / "quay.toml").write_text(EXAMPLE.replace("rows =", "row ="))
    with StandIn() as web:
        ran = harvest(web, url=SITE, PROFILES=profile)
        assert (ran.code, web.log) == (2, [])
    assert "list.row: there is no such key; did you mean 'rows'?" in ran.last_line


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "site: must name the site"),
        ('site = "quay.example"\ntime_zone = "Seoul"', "time_zone: 'Seoul' is not a time zone"),
        ("site = quay", "is not valid TOML"),
        ('site = "quay.example"\ncountry = "Narnia"', "country: 'Narnia' is not a country"),
        ('site = "quay.example"\nrender = "yes"', "render: must be true or false"),
        ('site = "quay.example"\nposting_url = "("', "posting_url: is not a regular expression"),
        ('site = "quay.example"\n[posting]\ntitle = "h1["', "posting.title: is not a CSS or XPath selector"),
        ('site = "quay.example"\n[list]\ntitle = "a"', "list.title: is looked for in each row"),
        ('site = "quay.example"\n[model]\nfields = ["salry"]', "model.fields: the model cannot be asked for 'salry'"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, text, says):
    (tmp_path / "quay.toml").write_text(text)
    with pytest.raises(ProfileError, match=re.escape(says)):
        load_profiles(Settings({"JOBSPIDERS_PROFILES": str(tmp_path)}))


def test_a_school_is_named_without_its_label_and_a_dead_selector_is_reported(tmp_path):
    selectors = 'title = "h2"\ndescription = ".advert"\ncompany = ".by"\nschool = ".at"\ndepartment = ".team"'
    (tmp_path / "quay.toml").write_text(f'site = "jobs.quay.example"\n[posting]\n{selectors}')
    page = vacancy("Sums", "<p class='by'>Employer: Quay Trust</p><p class='at'><b>School:</b> Northgate</p>")
    with StandIn(pages({f"{SITE}/v/1": page})) as web:
        ran = parse(web, f"{SITE}/v/1", PROFILES=tmp_path)
    assert (ran.record["company"], ran.record["school"]) == ("Quay Trust", "Northgate")
    assert re.findall(r"(\S+) matches nothing", ran.stderr) == ["posting.department"]
