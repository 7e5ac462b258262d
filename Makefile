PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs bench

demo: .venv/runtime
	$(BIN)/povwatch demo demo

test: .venv/development
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/development
	$(BIN)/python -m tools.schema_page
	$(BIN)/python -m tools.settings_page

bench: .venv/development
	$(BIN)/pip install -q -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks

.venv/runtime: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

# The second install is the oldest DuckDB that must open the published file.
.venv/development: .venv/runtime requirements-dev.txt
	$(BIN)/pip install -q -r requirements.txt -r requirements-dev.txt
	$(BIN)/pip install -q --upgrade --no-warn-conflicts --target .venv/duckdb-1.4 'duckdb==1.4.*'
	touch $@

export POVWATCH_OLD_DUCKDB ?= $(CURDIR)/.venv/duckdb-1.4
