import shutil
from pathlib import Path

ROOT = Path(__file__).parent.parent


def copy_of_project(folder: Path) -> Path:
    """What a build needs, so that it leaves nothing in the checkout."""
    shutil.copytree(ROOT / "jobspiders", folder / "jobspiders", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "scrapy.cfg", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder
