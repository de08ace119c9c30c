import pytest


@pytest.fixture(autouse=True)
def quick_and_direct(monkeypatch):
    monkeypatch.setattr("jobspiders.llm.client.FIRST_BACKOFF", 0.001)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
