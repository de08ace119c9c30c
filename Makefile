unexport URL
PYTHON ?= python3
VENV ?= .venv
READY := $(VENV)/.installed

.PHONY: run serve test lint live bench platforms check-install

run: export RUN_URL := $(value URL)
run: $(READY) ## Harvest the sample boards, or URL=..., into jobs.jsonl, jobs.csv and jobs.html
	@$(VENV)/bin/python -m tools.demo "$$RUN_URL"

serve: $(READY) ## The paste page and the API, on PORT=8410. With SAMPLES=1 it reads the sample sites, offline
	@$(VENV)/bin/python -m tools.serve $(if $(SAMPLES),--samples) $(if $(PORT),--port $(PORT))

# The tests start hundreds of processes, and under PYTHONDONTWRITEBYTECODE each would compile the package anew.
test: $(READY) ## Needs no network
	@$(VENV)/bin/python -m compileall -q jobspiders
	$(VENV)/bin/python -m pytest --numprocesses=auto --maxprocesses=4

lint: $(READY)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy --strict jobspiders
	$(VENV)/bin/lint-imports

live: $(READY) ## Try a few postings from one public board on each platform, or on PLATFORMS="a b"
	@$(VENV)/bin/python -m tools.live $(PLATFORMS)

bench: $(READY) ## Or only MEASURES="paste volume night"
	@$(VENV)/bin/python -m tools.bench $(MEASURES)

platforms: $(READY) ## Renew the table in docs/platforms.md
	$(VENV)/bin/python -m tools.platforms

check-install: $(READY) ## Try the wheel, or SOURCE=git+file:///..., in a clean environment
	$(VENV)/bin/python -m tools.install_check $(SOURCE)

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
