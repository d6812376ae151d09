PYTHON ?= python3
BIN := .venv/bin

.PHONY: all setup test bench lint clean

all: setup
	$(BIN)/playaid build rules_src --out output

setup: .venv/installed
	@sh scripts/install-programs $(BIN)/python
	@$(BIN)/python -m compileall -q generator

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "playaid needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { sh scripts/install-programs --venv && $(PYTHON) -m venv .venv; }
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@

test: setup
	@sh scripts/install-programs --libreoffice
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal --durations 5

bench: setup
	@sh scripts/install-programs --libreoffice
	$(BIN)/python tests/benchmarks/ledgers.py

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf output .venv
