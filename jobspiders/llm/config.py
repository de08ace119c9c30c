"""Which model to ask and within what limits, from the JOBSPIDERS_LLM* settings."""

import json
import math
import os
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings


@dataclass(frozen=True)
class Preset:
    base_url: str
    model: str
    key_variable: str
    extra_body: dict[str, Any] = field(default_factory=dict)


PRESETS = {
    # Thinking is on by default there, and can use up the token limit before the answer starts.
    "deepseek": Preset(
        "https://api.deepseek.com", "deepseek-flash", "DEEPSEEK_API_KEY", {"thinking": {"type": "disabled"}}
    ),
    # An option that a vendor is known to refuse is left out, since finding that out costs calls.
    "claude": Preset(
        "https://api.anthropic.com/v1/", "claude-haiku-4-5", "ANTHROPIC_API_KEY", {"response_format": None}
    ),
    "openai": Preset(
        "https://api.openai.com/v1",
        "gpt-5.6-terra",
        "OPENAI_API_KEY",
        {"reasoning_effort": "low", "temperature": None, "max_completion_tokens": 4000},
    ),
}


@dataclass(frozen=True)
class ModelConfig:
    base_url: str = field(repr=False)  # may hold a password
    model: str
    api_key: str = field(default="", repr=False)
    max_calls: int | None = None
    concurrency: int = 4
    timeout: float = 60
    extra_body: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> "ModelConfig | None":
        """None when no model is configured. A ValueError names the setting at fault, and never quotes its value."""
        name, base_url, model, api_key = (
            _text(settings, f"JOBSPIDERS_LLM{suffix}") for suffix in ("", "_BASE_URL", "_MODEL", "_API_KEY")
        )
        if name.lower() == "off" or not (name or base_url):
            return None
        extra_body = _json_object(settings, "JOBSPIDERS_LLM_EXTRA_BODY")
        if name:
            preset = PRESETS.get(name.lower())
            if preset is None:
                raise ValueError(f"JOBSPIDERS_LLM must be one of {', '.join(PRESETS)} or off")
            base_url, model = base_url or preset.base_url, model or preset.model
            api_key = api_key or os.environ.get(preset.key_variable, "").strip()
            extra_body = preset.extra_body | extra_body
            if not api_key:
                raise ValueError(f"JOBSPIDERS_LLM={name} needs a key: set {preset.key_variable}")
        if not _is_http_url(base_url):
            raise ValueError("JOBSPIDERS_LLM_BASE_URL must be an http or https URL, such as http://127.0.0.1:8080/v1")
        if not model:
            raise ValueError("JOBSPIDERS_LLM_BASE_URL needs the name of a model: set JOBSPIDERS_LLM_MODEL")
        if not (api_key.isascii() and api_key.isprintable()):
            raise ValueError("The model's API key holds a line break or a character that is not ASCII: copy it again")
        return cls(
            base_url=base_url,
            model=model,
            api_key=api_key,
            max_calls=_count(settings, "JOBSPIDERS_LLM_MAX_CALLS", least=0),
            concurrency=_count(settings, "JOBSPIDERS_LLM_CONCURRENCY", least=1) or cls.concurrency,
            timeout=positive_number(settings, "JOBSPIDERS_LLM_TIMEOUT") or cls.timeout,
            extra_body=extra_body,
        )

    @property
    def host(self) -> str:
        """The endpoint as it may be logged."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]


def positive_number(settings: BaseSettings, name: str) -> float | None:
    if not (text := _text(settings, name)):
        return None
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise ValueError(f"{name} must be a number above 0")
    return number


def _text(settings: BaseSettings, name: str) -> str:
    value = settings.get(name)
    return "" if value is None else str(value).strip()


def _count(settings: BaseSettings, name: str, least: int) -> int | None:
    if not (text := _text(settings, name)):
        return None
    if not text.isdecimal() or int(text) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more")
    return int(text)


def _json_object(settings: BaseSettings, name: str) -> dict[str, Any]:
    value = settings.get(name) or {}
    try:
        return dict(json.loads(value).items() if isinstance(value, str) else value.items())
    except (ValueError, AttributeError):
        raise ValueError(f'{name} must be a JSON object, such as {{"max_tokens": 1000}}') from None


def _is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
