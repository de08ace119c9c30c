"""Calls to an OpenAI-compatible endpoint. Importing `openai` is slow, so import this only to make a call."""

import asyncio
import json
import logging
import time
from typing import Any
from urllib.parse import urlsplit

import openai
from scrapy.statscollectors import StatsCollector

from jobspiders.llm.answer import parse_answer
from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import Prompt

logger = logging.getLogger(__name__)

ATTEMPTS = 4
FIRST_BACKOFF = 0.5
MAX_BACKOFF = 30
MAX_FAILURES_IN_A_ROW = 5
FIRST_PAUSE = 30.0  # seconds without calls after an outage; doubled each time that the endpoint is still down
MAX_PAUSE = 600.0
DEFAULT_OPTIONS = {"temperature": 0, "response_format": {"type": "json_object"}, "max_tokens": 4000}

_FATAL_STATUSES = {
    401: "refused the key (HTTP 401): check JOBSPIDERS_LLM_API_KEY or the vendor's key variable",
    402: "wants payment (HTTP 402): check the account's balance",
    403: "denied access (HTTP 403): check that the key may use this model",
    404: "knows no such path or model (HTTP 404): check JOBSPIDERS_LLM_BASE_URL and JOBSPIDERS_LLM_MODEL",
}


class _CallFailed(Exception):
    """One call gave no answer. `fatal` pauses all calls, once any retries are used up."""

    def __init__(self, kind: str, cause: str, *, retry: bool = True, fatal: bool = False, wait: float = 0) -> None:
        self.kind, self.cause, self.retry, self.fatal, self.wait = kind, cause, retry, fatal, wait


class ModelClient:
    def __init__(self, config: ModelConfig, stats: StatsCollector) -> None:
        self._config, self._stats = config, stats
        self._options: dict[str, Any] = DEFAULT_OPTIONS | config.extra_body
        if limit := self._options.get("max_completion_tokens"):  # the newer name; no endpoint takes both
            self._options |= {"max_completion_tokens": config.extra_body.get("max_tokens") or limit, "max_tokens": None}
        self._slots = asyncio.Semaphore(config.concurrency)
        self._calls = self._failures_in_a_row = 0
        self._pause = FIRST_PAUSE
        self._next_probe: float | None = None  # set while calls are paused
        self._reported: set[str] = set()
        # These log whole URLs, headers and bodies at the levels that Scrapy lets through.
        for name in ("openai", "httpx", "httpcore", "httpx2", "httpcore2"):
            logging.getLogger(name).setLevel(logging.WARNING)
        # Without a key of its own the library would send OPENAI_API_KEY, to whichever host this is.
        self._api = openai.AsyncOpenAI(
            base_url=config.base_url, api_key=config.api_key or "none", timeout=config.timeout, max_retries=0
        )

    async def ask(self, prompt: Prompt) -> dict[str, Any] | None:
        """The model's answer, or None if there is none to be had. No fault of the endpoint raises."""
        # The slot is held while backing off, so that a struggling endpoint gets fewer calls, not more.
        async with self._slots:
            failed_attempts, is_probe = 0, self._starts_probe()
            while self._has_budget() and (is_probe or self._next_probe is None):
                try:
                    answer = await self._call(prompt)
                except _CallFailed as failure:
                    self._stats.inc_value(f"model/errors/{failure.kind}")
                    failed_attempts += 1
                    if is_probe:
                        self._next_probe = time.monotonic() + self._pause
                        break
                    if not failure.retry or failed_attempts == ATTEMPTS:
                        self._give_up(failure)
                        break
                    await asyncio.sleep(min(max(FIRST_BACKOFF * 2 ** (failed_attempts - 1), failure.wait), MAX_BACKOFF))
                else:
                    if answer is not None:
                        self._resume()
                        return answer
        self._stats.inc_value("model/unanswered")
        return None

    async def close(self) -> None:
        await self._api.close()

    def _has_budget(self) -> bool:
        """A cap on spending never renews by itself, however long the process lives."""
        if self._config.max_calls is None or self._calls < self._config.max_calls:
            return True
        if "budget" not in self._reported:
            self._reported.add("budget")
            self._stats.set_value("model/stopped", "budget")
            words = "The model at %s has had its %d calls (JOBSPIDERS_LLM_MAX_CALLS). Records go out without it."
            logger.warning(words, self._config.host, self._calls)
        return False

    def _starts_probe(self) -> bool:
        """After a pause, one advert finds out whether the endpoint is back. The others do not wait for it."""
        if self._next_probe is None or time.monotonic() < self._next_probe:
            return False
        self._pause = min(2 * self._pause, MAX_PAUSE)
        self._next_probe = time.monotonic() + self._config.timeout + self._pause
        return True

    def _resume(self) -> None:
        if self._next_probe is not None:
            logger.info("The model at %s answers again", self._config.host)
        self._failures_in_a_row, self._pause, self._next_probe = 0, FIRST_PAUSE, None

    async def _call(self, prompt: Prompt) -> dict[str, Any] | None:
        """Make one call. None means that an option was refused and is now left out, so the next call may work."""
        self._calls += 1
        self._stats.inc_value("model/calls")
        options = {name: value for name, value in self._options.items() if value is not None}
        try:
            # The library's timeout is for each read, which a reply that trickles in never reaches.
            async with asyncio.timeout(self._config.timeout):
                response = await self._api.chat.completions.with_raw_response.create(
                    model=self._config.model,
                    messages=[
                        {"role": "system", "content": prompt.instructions},
                        {"role": "user", "content": prompt.example},
                        {"role": "assistant", "content": prompt.example_answer},
                        {"role": "user", "content": prompt.advert},
                    ],
                    extra_body=options,
                )
        except (TimeoutError, openai.APITimeoutError):
            cause = f"gave no answer in {self._config.timeout:g} s (JOBSPIDERS_LLM_TIMEOUT)"
            raise _CallFailed("timeout", cause, fatal=not self._stats.get_value("model/answers")) from None
        except openai.APIStatusError as error:
            if error.status_code in (400, 422) and self._drop_refused_option(options, error.response.text):
                return None
            raise self._failure_of(error) from None
        except openai.OpenAIError as error:
            self._calls -= _never_connected(error)  # so that an outage does not spend the budget
            cause = "cannot be reached: check JOBSPIDERS_LLM_BASE_URL and that the server is running"
            raise _CallFailed("connection", cause, fatal=True) from None
        return self._answer_in(response.text)

    def _answer_in(self, body: str) -> dict[str, Any]:
        try:
            completion = json.loads(body)
            self._count_tokens(completion.get("usage"))
            choice = completion["choices"][0]
            content = choice["message"]["content"] or ""
            answer = parse_answer(content)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise _CallFailed("bad_reply", "did not reply with a chat completion") from None
        if answer is None and choice.get("finish_reason") == "length":
            # The same question would only run into the same limit, at the highest price that a call can have.
            cause = "ran out of tokens before its answer ended (max_tokens in JOBSPIDERS_LLM_EXTRA_BODY)"
            raise _CallFailed("cut_off", cause, retry=False)
        if answer is None:
            raise _CallFailed("bad_reply", "replied with no JSON object")
        self._stats.inc_value("model/answers")
        return answer

    def _count_tokens(self, usage: Any) -> None:
        for side in ("prompt", "completion"):
            if isinstance(usage, dict) and isinstance(count := usage.get(f"{side}_tokens"), int):
                self._stats.inc_value(f"model/tokens/{side}", count)

    def _drop_refused_option(self, sent: dict[str, Any], complaint: str) -> bool:
        complaint = complaint.lower().replace("json_object", "response_format").replace("json mode", "response_format")
        refused = [name for name in sent if name in complaint]
        if "max_tokens" in refused and "max_completion_tokens" in complaint and "max_completion_tokens" not in sent:
            refused = ["max_tokens"]
            self._options.setdefault("max_completion_tokens", sent["max_tokens"])
        for name in refused:
            if self._options[name] is not None:
                self._options[name] = None
                logger.info("The model at %s refuses %s, which is left out from here on", self._config.host, name)
        return bool(refused)

    def _failure_of(self, error: openai.APIStatusError) -> _CallFailed:
        status = error.status_code
        kind = f"http_{status}"
        if status in _FATAL_STATUSES:
            return _CallFailed(kind, _FATAL_STATUSES[status], retry=False, fatal=True)
        if "insufficient_quota" in (error.code, error.type):
            return _CallFailed(kind, "has no quota left: check the account's balance", retry=False, fatal=True)
        wait = error.response.headers.get("retry-after", "")
        return _CallFailed(
            kind,
            f"answered HTTP {status}: {self._without_secrets(error.response.text)}",
            retry=status in (408, 409, 429) or status >= 500,
            wait=float(wait) if wait.isdecimal() else 0,
        )

    def _without_secrets(self, body: str) -> str:
        """The start of an error's body, less each word that holds any part of a key: vendors echo keys half masked."""
        url = urlsplit(self._config.base_url)
        secrets = [secret for secret in (self._config.api_key, url.password, url.query) if secret]
        parts = {secret[start : start + 4] for secret in secrets for start in range(max(len(secret) - 3, 1))}
        words = body[:2000].split()
        return " ".join("[hidden]" if any(part in word for part in parts) else word for word in words)[:200]

    def _give_up(self, failure: _CallFailed) -> None:
        self._failures_in_a_row += 1
        if failure.fatal:
            self._stop(failure.kind, failure.cause)
        elif self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
            self._stop(failure.kind, f"failed on {MAX_FAILURES_IN_A_ROW} adverts in a row, and last {failure.cause}")
        elif self._next_probe is None and failure.kind not in self._reported:
            self._reported.add(failure.kind)
            logger.warning("The model at %s %s. That record goes out without it.", self._config.host, failure.cause)

    def _stop(self, kind: str, cause: str) -> None:
        if self._next_probe is None:
            self._next_probe = time.monotonic() + self._pause
            self._stats.set_value("model/stopped", kind)
            logger.warning("The model at %s %s. Records go out without it until it is back.", self._config.host, cause)


def _never_connected(error: openai.OpenAIError) -> bool:
    return type(error.__cause__).__name__ == "ConnectError"  # by name, since the HTTP library is openai's own choice
