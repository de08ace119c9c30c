"""The model stage inside the real commands."""

import pytest

from tests.scripted_model import Raw, ScriptedModel
from tests.support import crawl, job_page, parse
from tools.standin import StandIn, pages

URL = "https://careers.example.org/jobs/1"
ADVERT = "<p>You will look after the harbour lights. You must hold a boat licence, and we offer a cottage.</p>"
ANSWER = {"requirements": ["boat licence"], "benefits": ["a cottage", "a yacht"], "salary_min": 80000}
KEY = "sk-Zq81LmWv05TxYb44"


def using(model):
    return {"environment": model.settings | {"no_proxy": "127.0.0.1", "JOBSPIDERS_LLM_API_KEY": KEY}}


def test_true_claims_are_kept_and_a_second_run_costs_no_call():
    with ScriptedModel(ANSWER) as model, StandIn(pages({URL: job_page(ADVERT)})) as web:
        first, second = (parse(web, URL, **using(model)).record for _ in range(2))
    assert (first["requirements"], first["benefits"], first["salary"]) == (["boat licence"], ["a cottage"], None)
    assert {"field": "benefits", "value": "a yacht", "reason": "not_in_source"} in first["rejected"]
    assert (second, len(model.calls)) == (first, 1)


def test_a_bad_key_is_told_once_costs_no_record_and_is_never_logged():
    site = {f"{URL}{n}": job_page(f"{ADVERT}<p>This is light {n}.</p>") for n in range(10)}
    with ScriptedModel(Raw(401, f'{{"error": "bad key {KEY}"}}')) as model, StandIn(pages(site)) as web:
        ran = crawl(web, "boards", f"urls={','.join(site)}", "LOG_LEVEL=DEBUG", **using(model))
    assert (ran.code, len(ran.records)) == (0, 10)
    assert ran.stderr.count("refused the key") == 1
    assert KEY not in ran.stderr
    assert len(model.calls) <= 4


def test_a_page_that_no_rule_can_read_is_read_with_the_models_pointers():
    lines = [
        "We keep the harbour lights burning through every night of the year.",
        "Bring a warm coat and a good book, since the boat calls only once a fortnight in winter.",
        "Come and climb the stairs with us.",
    ]
    page = f"<html><body><div>Lamp Keeper</div><div>{'</div><div>'.join(lines)}</div><div>Legal</div></body></html>"
    answer = {"title": "Lamp Keeper", "description_start": "We keep the", "description_end": "stairs with us"}
    with ScriptedModel(answer) as model, StandIn(pages({URL: page})) as web:
        record = parse(web, URL, **using(model)).record
        assert parse(web, URL).code == 3
    assert (record["title"], record["description_text"]) == ("Lamp Keeper", "\n".join(lines))


def test_jobs_made_up_for_a_page_without_any_are_not_emitted():
    page = f"<html><body><h1>Work at Quillon</h1><p>{'We are a happy band of bakers. ' * 10}</p></body></html>"
    answer = {"is_job_advert": True, "title": "Head Baker", "jobs": [{"title": "Head Baker", "url": f"{URL}0"}]}
    with ScriptedModel(answer) as model, StandIn(pages({URL: page})) as web:
        ran = parse(web, URL, **using(model))
    assert (ran.code, ran.records) == (3, [])


@pytest.mark.parametrize("settings", [{"LLM": "deepseek"}, {"MAX_MONTHLY_CNY": "plenty"}])
def test_a_bad_setting_is_a_usage_error(settings):
    with StandIn() as web:
        ran = parse(web, URL, **settings)
    assert (ran.code, web.log) == (2, [])
    assert f"JOBSPIDERS_{next(iter(settings))}" in ran.last_line
