import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import jobspiders
from jobspiders.fields.places import gazetteer
from jobspiders.fields.places.keys import name_key


@pytest.fixture
def builds(monkeypatch):
    """Replaces the slow indexing with a copy of the real index, and lists where each copy went."""
    gazetteer.lookup("oslo")
    real, made = gazetteer.index_path(), []

    def copy(path):
        made.append(path)
        time.sleep(0.1)
        shutil.copy(real, path.with_suffix(".draft")).replace(path)

    monkeypatch.setattr(gazetteer, "_build", copy)
    return made


def size_of(path):
    with closing(gazetteer.open_index(path)) as index:
        return index.execute("SELECT count(*) FROM places").fetchone()[0]


def test_spellings_share_a_key():
    assert name_key("St. Étienne") == name_key("SAINT-ETIENNE")
    assert name_key("Łódź") == name_key("lodz")
    assert name_key("Xi’an") == name_key("xi an")


def test_the_likeliest_meaning_comes_first():
    assert [(entry.name, entry.country) for entry in gazetteer.lookup("london")[:2]] == [
        ("London", "GB"),
        ("London", "CA"),
    ]


def test_starting_together_builds_once(builds, tmp_path):
    path = tmp_path / "new folder" / "places.sqlite"
    with ThreadPoolExecutor(3) as pool:
        sizes = list(pool.map(size_of, [path] * 3))
    assert builds == [path]
    assert min(sizes) > 100_000


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_damaged_index_is_rebuilt(builds, tmp_path, content):
    path = tmp_path / "places.sqlite"
    path.write_bytes(content)
    assert size_of(path) > 100_000


def test_an_unusable_cache_folder_costs_only_time(builds, tmp_path, monkeypatch, caplog):
    (tmp_path / "a file").touch()
    monkeypatch.setattr(gazetteer, "index_path", lambda: tmp_path / "a file" / "places.sqlite")
    gazetteer._index_or_cause.__wrapped__().close()
    assert len(builds) == 1
    assert "Cannot keep the index" in caplog.text


def test_a_failed_build_names_its_cause_and_leaves_no_index(tmp_path, monkeypatch):
    failure = subprocess.CompletedProcess([], 1, "", "Traceback\nOperationalError: database or disk is full\n")
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: failure)
    with pytest.raises(gazetteer.GazetteerError, match="disk is full"):
        gazetteer.open_index(tmp_path / "places.sqlite")
    assert {each.name for each in tmp_path.iterdir()} <= {"places.lock"}


def test_the_index_builds_from_a_zipped_egg_outside_the_crawling_process(tmp_path):
    package, egg = Path(jobspiders.__file__).parent, tmp_path / "project.egg"
    with zipfile.ZipFile(egg, "w") as archive:
        for file in (*package.rglob("*.py"), *package.rglob("*.toml")):
            archive.write(file, file.relative_to(package.parent))
    script = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
from jobspiders.fields.places import gazetteer
assert gazetteer.__file__.startswith(sys.argv[1])
index = gazetteer.open_index(pathlib.Path("places.sqlite"))
print(index.execute("SELECT count(*) > 0 FROM names WHERE key = 'oslo'").fetchone()[0], "pycountry" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script, egg], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.split() == ["1", "False"], run.stderr
