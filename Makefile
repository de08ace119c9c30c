unexport URL
PYTHON ?= python3
VENV ?= .venv
READY := $(VENV)/.ready
DEV := $(VENV)/.ready-dev

.PHONY: run serve test lint live bench platforms check-install

run: export RUN_URL := $(value URL)
run: $(READY) ## Harvest the sample boards, or URL=..., into jobs.jsonl, jobs.csv and jobs.html
	@$(VENV)/bin/python -m tools.demo "$$RUN_URL"

serve: $(READY) ## The paste page and the API, on PORT=8410. With SAMPLES=1 it reads the sample sites, offline
	@$(VENV)/bin/python -m tools.serve $(if $(SAMPLES),--samples) $(if $(PORT),--port $(PORT))

# Under PYTHONDONTWRITEBYTECODE each process that a test starts would compile the package anew. Three workers keep two
# cores busy, since many tests wait for a timer.
test: $(DEV) ## Needs no network
	@$(VENV)/bin/python -m compileall -q jobspiders
	$(VENV)/bin/python -m pytest --numprocesses=3

lint: $(DEV)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy --strict jobspiders
	$(VENV)/bin/lint-imports

live: $(READY) ## Try a few postings from one public board on each platform, or on PLATFORMS="a b"
	@$(VENV)/bin/python -m tools.live $(PLATFORMS)

bench: $(DEV) ## Or only MEASURES="paste volume night"
	@$(VENV)/bin/python -m tools.bench $(MEASURES)

platforms: $(READY) ## Renew the table in docs/platforms.md
	$(VENV)/bin/python -m tools.platforms

check-install: $(DEV) ## Try the wheel, or SOURCE=git+file:///..., in a clean environment
	$(VENV)/bin/python -m tools.install_check $(SOURCE)

$(VENV)/bin/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@echo "Making a Python environment in $(VENV)"
	@$(PYTHON) -m venv $(VENV)

$(READY): pyproject.toml requirements.txt | $(VENV)/bin/python
	@$(VENV)/bin/python tools/install.py samples
	@touch $@

$(DEV): pyproject.toml requirements.txt | $(VENV)/bin/python
	@$(VENV)/bin/python tools/install.py dev
	@touch $@ $(READY)
