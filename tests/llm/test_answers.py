import asyncio

import pytest
from scrapy.crawler import Crawler
from scrapy.spiders import Spider
from scrapy.statscollectors import MemoryStatsCollector

from jobspiders.llm.answers import Answers
from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import Prompt
from jobspiders.store import StoreError
from tests.scripted_model import Raw, ScriptedModel

ANSWER = {"city": "Ghent"}
PROMPT = Prompt("Use JSON.", "An example", "{}", "An advert")


class MemoryStore:
    def __init__(self):
        self.answers, self.broken = {}, False

    async def answer(self, key):
        if self.broken:
            raise StoreError("the disk is full")
        return self.answers.get(key)

    async def save_answer(self, key, answer):
        await self.answer(key)
        self.answers[key] = answer


@pytest.fixture(autouse=True)
def store(monkeypatch):
    store = MemoryStore()
    monkeypatch.setattr("jobspiders.llm.answers.store_of", lambda crawler: store)
    return store


def get(model, *prompts, may_call=True, **settings):
    crawler = Crawler(Spider, model.settings | settings)
    crawler.stats = MemoryStatsCollector(crawler)

    async def run():
        answers = Answers(ModelConfig.from_settings(crawler.settings), crawler)
        found = await asyncio.gather(*(answers.get(prompt, may_call=may_call) for prompt in prompts))
        await answers.close()
        return found

    return asyncio.run(run())


def test_identical_texts_in_flight_share_one_call():
    with ScriptedModel(ANSWER) as model:
        assert get(model, *[PROMPT] * 5) == [ANSWER] * 5
    assert len(model.calls) == 1


@pytest.mark.parametrize("answer", [ANSWER, {}])
def test_a_stored_answer_costs_no_call_and_needs_no_budget(answer):
    with ScriptedModel(answer) as model:
        assert get(model, PROMPT) == get(model, PROMPT) == get(model, PROMPT, JOBSPIDERS_LLM_MAX_CALLS=0) == [answer]
    assert len(model.calls) == 1


def test_answers_are_stored_by_text_prompt_and_model():
    with ScriptedModel(ANSWER) as model:
        get(model, PROMPT, PROMPT._replace(advert="Another"), PROMPT._replace(instructions="Other rules"))
        get(model, PROMPT, JOBSPIDERS_LLM_MODEL="larger")
    assert len(model.calls) == 4


def test_a_failure_is_not_stored():
    with ScriptedModel(Raw(401), ANSWER) as model:
        assert get(model, PROMPT) + get(model, PROMPT) == [None, ANSWER]


def test_without_leave_to_call_only_the_store_is_read():
    with ScriptedModel(ANSWER) as model:
        assert get(model, PROMPT, may_call=False) == [None]
        get(model, PROMPT)
        assert get(model, PROMPT, may_call=False) == [ANSWER]
    assert len(model.calls) == 1


def test_a_broken_store_costs_no_answer(store, caplog):
    store.broken = True
    with ScriptedModel(ANSWER) as model:
        assert get(model, PROMPT, PROMPT._replace(advert="Another")) == [ANSWER] * 2
    assert caplog.text.count("the disk is full") == 1
