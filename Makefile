PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin

.PHONY: run test lint pins

run: .venv/installed
	@exec $(BIN)/recwhy serve --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to the dependencies in pyproject.toml. Needs uv.
PIN = uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) -o requirements.txt
	$(PIN) --group dev -c requirements.txt -o requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "recwhy needs Python 3.11 or newer. Try PYTHON=python3.11.")'
	@echo "Installing into .venv. This takes a minute, once."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet -r requirements.txt
	@$(BIN)/pip install --quiet --no-deps -e .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	@$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
