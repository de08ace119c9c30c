import re

import pytest
from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from jobspiders.checks import check_settings
from jobspiders.settings import OWN_DEFAULTS
from tests.support import crawl, scrapy
from tools.project import ROOT
from tools.standin import StandIn, pages


def check(**given):
    settings = Settings()
    settings.setmodule("jobspiders.settings")
    settings.setdict(given, "cmdline")
    check_settings(settings)


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("DOWNLOAD_DELAY", "abc", "is not a number"),
        ("DOWNLOAD_TIMEOUT", "nan", "is not a number"),
        ("CONCURRENT_REQUESTS_PER_DOMAIN", "0", "of 1 or more"),
        ("RETRY_TIMES", "-1", "whole number of 0 or more"),
        ("ROBOTSTXT_OBEY", "nope", "1 or 0"),
        ("JOBSPIDERS_STOR", "off", "did you mean JOBSPIDERS_STORE"),
        ("FEED_EXPORT_FIELDS", "id,titel", "did you mean 'title'"),
    ],
)
def test_a_mistake_is_named(name, value, says):
    with pytest.raises(UsageError, match=says):
        check(**{name: value})


def test_sound_settings_pass():
    check(DOWNLOAD_DELAY="0.5", DEPTH_PRIORITY="-1", JOBSPIDERS_TEAM="north", FEED_EXPORT_FIELDS="title,salary_min")


def test_every_setting_is_declared():
    code = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "jobspiders").rglob("*.py"))
    assert set(re.findall(r"JOBSPIDERS_[A-Z_]*[A-Z]", code)) == set(OWN_DEFAULTS)


def test_a_strangers_control_characters_reach_no_terminal():
    url = "https://quay.example/jobs"
    with StandIn(pages({url: '<h1>Jobs</h1><ul><li><a href="/jobs/keeper.pdf#/\x9b2J">Senior Keeper</a></ul>'})) as web:
        shown = crawl(web, "generic", f"board={url}#/\x9b2J").stderr + scrapy(web, "status").stdout
    assert "2J" in shown and "\x9b" not in shown
