from contextlib import closing

import pytest

from jobspiders.store.database import Database


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    return f"sqlite:///{tmp_path}/store.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def db(url):
    with closing(Database(url)) as database:
        yield database
