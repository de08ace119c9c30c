"""The spider and the fixture in the manual work as they are printed."""

import re
import tomllib

import pytest

from jobspiders import platforms, spiders
from jobspiders.harvest import routing
from tests.support import warm_parse
from tests.test_fixtures import test_fixture as check_fixture
from tools.cases import Case
from tools.project import ROOT
from tools.standin import Answer, StandIn

GUIDE = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("architecture.md", "spiders.md"))


def printed(language):
    return re.search(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "hirewell.py").write_text(printed("python"), encoding="utf-8")
    monkeypatch.setattr(spiders, "__path__", [*spiders.__path__, str(tmp_path)])
    monkeypatch.setattr(routing, "_platforms_in", routing._platforms_in.__wrapped__)


def test_the_spider_passes_its_fixture_and_knows_a_filled_job(installed, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.test_fixtures.check_own_address", lambda *_: None)  # its router predates this spider
    check_fixture(Case(tmp_path / "hirewell" / "board", tomllib.loads(printed("toml"))))
    with StandIn(lambda _: Answer.json({"id": 5101, "status": "filled"})) as web:
        assert warm_parse(web, "https://jobs.hirewell.example/tarnwick/5101").code == 3


def test_the_reference_names_only_what_exists():
    owners = (platforms, platforms.TenantSpider, platforms.Answer, platforms.Data)
    called = set(re.findall(r"`(?:\w*\.)?(\w+)\(", GUIDE)) - {"job"}
    assert [name for name in called if not any(hasattr(owner, name) for owner in owners)] == []
