PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint guide messages

demo: $(VENV)/.product
	$(BIN)/tilesense solve examples/rummikub/midgame.txt
	@echo
	$(BIN)/tilesense solve examples/davinci/game.txt

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

guide: $(VENV)/.product
	$(BIN)/tilesense lessons --out examples/guide

messages: $(VENV)/.dev
	$(BIN)/python -m tools.extract_messages

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
