import os
from unittest import mock

import pytest

from tools.standin import StandIn


@pytest.fixture(scope="module", autouse=True)
def _web():
    with StandIn() as web, mock.patch.dict(os.environ, web.whole_environment, clear=True):
        yield web


@pytest.fixture
def web(_web):
    """The calls from Python reach this stand-in, and no other host."""
    _web.sites, _web.log = [], []
    return _web
