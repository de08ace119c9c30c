"""Where an answer comes from: a call already in flight, the store, or a new call."""

import asyncio
import hashlib
import json
import logging
from typing import TYPE_CHECKING, Any

from scrapy.crawler import Crawler

from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import Prompt
from jobspiders.store import StoreError, store_of

if TYPE_CHECKING:
    from jobspiders.llm.client import ModelClient

logger = logging.getLogger(__name__)

Answer = dict[str, Any]


class Answers:
    def __init__(self, config: ModelConfig, crawler: Crawler) -> None:
        assert crawler.stats
        self._config, self._crawler, self._stats = config, crawler, crawler.stats
        self._in_flight: dict[str, asyncio.Task[Answer | None]] = {}
        self._client: ModelClient | None = None

    async def get(self, prompt: Prompt, *, may_call: bool = True) -> Answer | None:
        identity = json.dumps([self._config.model, prompt])
        key = hashlib.sha256(identity.encode()).hexdigest()
        if key in self._in_flight:
            self._stats.inc_value("model/shared")
        elif may_call:
            self._in_flight[key] = asyncio.create_task(self._stored_or_asked(key, prompt))
            self._in_flight[key].add_done_callback(lambda _: self._in_flight.pop(key))
        else:
            return await self._stored(key)
        return await asyncio.shield(self._in_flight[key])

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def _stored_or_asked(self, key: str, prompt: Prompt) -> Answer | None:
        if (answer := await self._stored(key)) is not None:
            return answer
        if self._client is None:
            from jobspiders.llm.client import ModelClient

            self._client = ModelClient(self._config, self._stats)
        if (answer := await self._client.ask(prompt)) is not None:
            await self._save(key, answer)
        return answer

    async def _stored(self, key: str) -> Answer | None:
        try:
            store = store_of(self._crawler)
            answer: Answer | None = await store.answer(key) if store else None
        except StoreError as error:
            self._note(error)
            return None
        if answer is not None:
            self._stats.inc_value("model/stored_answers")
        return answer

    async def _save(self, key: str, answer: Answer) -> None:
        try:
            if store := store_of(self._crawler):
                await store.save_answer(key, answer)
        except StoreError as error:
            self._note(error)

    def _note(self, error: StoreError) -> None:
        if not self._stats.get_value("model/store_errors"):
            logger.warning("The model's answers are not being stored, so the next run will ask again: %s", error)
        self._stats.inc_value("model/store_errors")
