import asyncio
import json
import logging
import time
from types import SimpleNamespace

import pytest
from scrapy.crawler import Crawler
from scrapy.settings import Settings
from scrapy.spiders import Spider
from scrapy.statscollectors import MemoryStatsCollector

from jobspiders.llm import client
from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import Prompt
from tests.scripted_model import Raw, ScriptedModel

ANSWER = {"city": "Ghent"}
KEY = "sk-Zq81LmWv05TxYb44"


def ask(model, times=1, **settings):
    settings = model.settings | {f"JOBSPIDERS_LLM_{name}": value for name, value in settings.items()}
    stats = MemoryStatsCollector(Crawler(Spider))

    async def run():
        api = client.ModelClient(ModelConfig.from_settings(Settings(settings)), stats)
        answers = await asyncio.gather(
            *(api.ask(Prompt("Use JSON.", "An example", "{}", f"advert {n}")) for n in range(times))
        )
        await api.close()
        return answers

    return asyncio.run(run()), stats.get_stats()


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


def refusing(option, message):
    return lambda request: Raw(400, json.dumps({"error": {"message": message}})) if option in request else ANSWER


def test_a_call_is_deterministic_json_and_counted():
    with ScriptedModel(ANSWER) as model:
        answers, stats = ask(model, API_KEY=KEY, EXTRA_BODY='{"seed": 7, "max_tokens": null}')
    assert answers == [ANSWER]
    assert model.keys == [f"Bearer {KEY}"]
    assert model.calls[0] == {
        "model": "scripted",
        "messages": [
            {"role": "system", "content": "Use JSON."},
            {"role": "user", "content": "An example"},
            {"role": "assistant", "content": "{}"},
            {"role": "user", "content": "advert 0"},
        ],
        "temperature": 0,
        "response_format": {"type": "json_object"},
        "seed": 7,
    }
    assert stats == {"model/calls": 1, "model/answers": 1, "model/tokens/prompt": 100, "model/tokens/completion": 10}


def test_a_vendors_key_is_not_sent_to_another_endpoint(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ScriptedModel(ANSWER) as model:
        ask(model)
    assert model.keys == ["Bearer none"]


@pytest.mark.parametrize(
    "fault",
    [
        Raw(503),
        Raw(429),
        "",
        "   \n",
        '{"city": "Gh',
        "[1, 2]",
        Raw(200, "<html>Down</html>"),
        Raw(200, '{"choices": []}'),
    ],
)
def test_a_passing_fault_is_retried(fault):
    with ScriptedModel(fault, fault, ANSWER) as model:
        answers, stats = ask(model)
    assert (answers, stats["model/calls"]) == ([ANSWER], 3)


def test_retries_are_bounded_and_cost_one_advert():
    with ScriptedModel(*[Raw(500)] * client.ATTEMPTS, ANSWER) as model:
        answers, stats = ask(model, times=2, CONCURRENCY=1)
    assert (answers, stats["model/unanswered"]) == ([None, ANSWER], 1)


@pytest.mark.parametrize("content", ['{"city": "Gh', "", None])
def test_an_answer_cut_off_by_the_token_limit_is_not_paid_for_again(content, caplog):
    cut_off = {"choices": [{"finish_reason": "length", "message": {"content": content}}]}
    with ScriptedModel(Raw(200, json.dumps(cut_off))) as model:
        assert ask(model)[0] == [None]
    assert len(model.calls) == 1
    assert "max_tokens" in caplog.text


def test_retry_after_is_honoured_up_to_a_cap(monkeypatch):
    monkeypatch.setattr(client, "MAX_BACKOFF", 0.3)
    times = []

    def throttle(request):
        times.append(time.monotonic())
        return Raw(429, headers={"Retry-After": "3600"}) if len(times) == 1 else ANSWER

    with ScriptedModel(throttle) as model:
        assert ask(model)[0] == [ANSWER]
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("response_format", "response_format.type: Input should be 'json_schema'"),
        ("response_format", "This model has no JSON mode."),
    ],
)
def test_a_refused_option_is_dropped_for_the_run(option, message):
    with ScriptedModel(refusing(option, message), delay=0.02) as model:
        answers, _ = ask(model, times=6, CONCURRENCY=2)
    assert answers == [ANSWER] * 6
    assert sum(option in call for call in model.calls) == 2
    assert len({"temperature", "response_format"} & model.calls[-1].keys()) == 1


def test_the_token_limit_takes_the_name_that_the_endpoint_wants():
    with ScriptedModel(refusing("max_tokens", "'max_tokens' is not supported. Use 'max_completion_tokens'.")) as model:
        assert ask(model)[0] == [ANSWER]
    assert model.calls[1]["max_completion_tokens"] == model.calls[0]["max_tokens"]


@pytest.mark.parametrize(
    "refusal",
    [
        Raw(401),
        Raw(402),
        Raw(403),
        Raw(404),
        Raw(429, '{"error": {"code": "insufficient_quota"}}'),
        Raw(429, '{"error": {"type": "insufficient_quota", "code": "credit_balance_exhausted"}}'),
    ],
)
def test_a_bad_key_or_account_is_reported_once_and_stops_the_calls(refusal, caplog):
    with ScriptedModel(refusal) as model:
        answers, stats = ask(model, times=20, CONCURRENCY=2)
    assert answers == [None] * 20
    assert len(model.calls) <= 2
    assert len(warnings(caplog)) == 1
    assert stats["model/stopped"] == f"http_{refusal.status}"


def test_a_dead_endpoint_is_reported_once_and_stops_the_calls(caplog):
    with ScriptedModel(ANSWER) as model:
        pass
    answers, stats = ask(model, times=20, CONCURRENCY=1)
    assert (answers, stats["model/calls"]) == ([None] * 20, client.ATTEMPTS)
    assert ["cannot be reached" in line for line in warnings(caplog)] == [True]


def test_an_endpoint_that_always_fails_is_given_up():
    with ScriptedModel(Raw(500)) as model:
        ask(model, times=20, CONCURRENCY=1)
    assert len(model.calls) == client.ATTEMPTS * client.MAX_FAILURES_IN_A_ROW


def test_a_stalled_endpoint_times_out(caplog):
    with ScriptedModel(ANSWER, delay=1) as model:
        answers, stats = ask(model, times=3, TIMEOUT=0.05, CONCURRENCY=1)
    assert (answers, stats["model/stopped"]) == ([None] * 3, "timeout")
    assert ["JOBSPIDERS_LLM_TIMEOUT" in line for line in warnings(caplog)] == [True]


@pytest.mark.parametrize("budget", [0, 3])
def test_the_budget_is_never_passed(budget):
    with ScriptedModel(ANSWER) as model:
        answers, stats = ask(model, times=10, MAX_CALLS=budget)
    assert (len(model.calls), answers.count(ANSWER), stats["model/stopped"]) == (budget, budget, "budget")


def test_concurrency_is_bounded():
    with ScriptedModel(ANSWER, delay=0.2) as model:
        ask(model, times=7, CONCURRENCY=3)
    assert model.most_in_flight == 3


@pytest.mark.parametrize("status", [400, 401, 500])
def test_no_part_of_a_key_reaches_the_log(status, caplog):
    caplog.set_level(logging.DEBUG)
    echo = json.dumps({"error": {"message": f"Key {KEY} (shown as {KEY[:7]}***{KEY[-4:]}) is over its limit"}})
    with ScriptedModel(Raw(status, echo)) as model:
        ask(model, API_KEY=KEY)
    assert f"HTTP {status}" in caplog.text
    assert KEY[3:7] not in caplog.text and KEY[-4:] not in caplog.text


@pytest.mark.parametrize(
    ("preset", "refused"), [("claude", {"response_format"}), ("openai", {"temperature", "max_tokens"})]
)
def test_a_preset_sends_no_option_that_its_vendor_refuses(preset, refused):
    with ScriptedModel(ANSWER) as model:
        settings = model.settings | {"JOBSPIDERS_LLM": preset}
        ask(SimpleNamespace(settings=settings), API_KEY=KEY, EXTRA_BODY={"max_tokens": 900})
    assert refused.isdisjoint(model.calls[0])
    assert 900 in model.calls[0].values()


def test_after_an_outage_one_advert_probes_and_then_calls_resume(monkeypatch, caplog):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: now.seconds))

    async def run(model):
        config = ModelConfig.from_settings(Settings(model.settings))
        api, prompt, seen = client.ModelClient(config, MemoryStatsCollector(Crawler(Spider))), Prompt(*"abcd"), []
        for now.seconds, adverts in [(0, 1), (29, 3), (31, 3), (89, 3), (92, 1), (93, 3)]:
            answers = await asyncio.gather(*(api.ask(prompt) for _ in range(adverts)))
            seen.append((len(model.calls), answers.count(ANSWER)))
        await api.close()
        return seen

    with ScriptedModel(Raw(402), Raw(503), ANSWER) as model:
        assert asyncio.run(run(model)) == [(1, 0), (1, 0), (2, 0), (2, 0), (3, 1), (6, 3)]
    assert len(warnings(caplog)) == 1


def test_calls_that_reach_no_server_spend_no_budget():
    with ScriptedModel(ANSWER) as model:
        pass
    assert ask(model, MAX_CALLS=2)[1]["model/stopped"] == "connection"
