import pytest
from scrapy.settings import Settings

from jobspiders.llm.config import PRESETS, ModelConfig

LOCAL = {"_BASE_URL": "http://127.0.0.1:8080/v1", "_MODEL": "small"}


def config(settings):
    return ModelConfig.from_settings(Settings({f"JOBSPIDERS_LLM{name}": value for name, value in settings.items()}))


@pytest.fixture(autouse=True)
def no_vendor_keys(monkeypatch):
    for preset in PRESETS.values():
        monkeypatch.delenv(preset.key_variable, raising=False)


@pytest.mark.parametrize("settings", [{}, {"": ""}, {"_MODEL": "small"}, LOCAL | {"": "off"}])
def test_the_model_is_off_until_configured(settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-unrelated")
    assert config(settings) is None


@pytest.mark.parametrize(
    ("name", "variable", "host"),
    [
        ("deepseek", "DEEPSEEK_API_KEY", "api.deepseek.com"),
        ("Claude", "ANTHROPIC_API_KEY", "api.anthropic.com"),
        ("openai", "OPENAI_API_KEY", "api.openai.com"),
    ],
)
def test_a_preset_reads_its_vendors_key(name, variable, host, monkeypatch):
    with pytest.raises(ValueError, match=variable):
        config({"": name})
    monkeypatch.setenv(variable, "sk-vendor\n")
    found = config({"": name})
    assert (found.host, found.api_key) == (host, "sk-vendor")


def test_settings_override_a_preset():
    found = config({"": "deepseek", "_MODEL": "larger", "_API_KEY": "sk-own", "_EXTRA_BODY": {"seed": 1}})
    assert (found.model, found.api_key) == ("larger", "sk-own")
    assert found.extra_body == {"thinking": {"type": "disabled"}, "seed": 1}


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"": "sk-secret"}, "JOBSPIDERS_LLM must be one of"),
        ({"_BASE_URL": "localhost:8080/secret"}, "BASE_URL"),
        ({"_BASE_URL": "http://localhost:secret"}, "BASE_URL"),
        ({"_MODEL": ""}, "JOBSPIDERS_LLM_MODEL"),
        ({"_API_KEY": "sk-secret\nmore"}, "API key"),
        ({"_API_KEY": "sk-secret…"}, "API key"),
        ({"_MAX_CALLS": "-1"}, "MAX_CALLS"),
        ({"_MAX_CALLS": "many"}, "MAX_CALLS"),
        ({"_CONCURRENCY": "0"}, "CONCURRENCY"),
        ({"_TIMEOUT": "nan"}, "TIMEOUT"),
        ({"_TIMEOUT": "soon"}, "TIMEOUT"),
        ({"_EXTRA_BODY": "[1]"}, "EXTRA_BODY"),
        ({"_EXTRA_BODY": "{secret"}, "EXTRA_BODY"),
    ],
)
def test_a_mistake_is_named_and_never_quoted(settings, named):
    with pytest.raises(ValueError, match=named) as error:
        config(LOCAL | settings)
    assert "secret" not in str(error.value)


def test_secrets_stay_out_of_what_may_be_printed():
    found = config(LOCAL | {"_BASE_URL": "http://me:secret@127.0.0.1:8080/v1", "_API_KEY": "secret"})
    assert "secret" not in repr(found)
    assert found.host == "127.0.0.1:8080"
