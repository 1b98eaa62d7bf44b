SUPPORTED := $(shell sed -n 's/.*:: Python :: \(3\.[0-9]*\)".*/\1/p' pyproject.toml)
FITS := -c 'import sys; sys.exit("%d.%d" % sys.version_info[:2] not in sys.argv)' $(SUPPORTED)
CANDIDATES := python3 $(addprefix python,$(SUPPORTED)) python
PYTHON ?= $(shell for each in $(CANDIDATES); do $$each $(FITS) 2>/dev/null && echo $$each && break; done)
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo site test test-site lint guide messages audit platforms

demo: $(VENV)/.product
	$(BIN)/tilesense solve examples/rummikub/midgame.txt
	@echo
	$(BIN)/tilesense solve examples/davinci/game.txt

site: $(VENV)/.product
	$(BIN)/tilesense site --out dist/site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/site 8000

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

test-site: $(VENV)/.dev
	$(BIN)/python -m pytest --timeout 600 tests/site

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

guide: $(VENV)/.product
	$(BIN)/tilesense lessons --lang en --force --out examples/guide
	$(BIN)/tilesense lessons --lang zh-Hans --force --out examples/guide-zh-Hans

messages: $(VENV)/.dev
	$(BIN)/python -m tools.extract_messages

audit: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --editable ".[audit]"
	$(BIN)/python -m pip_audit --strict .

platforms: $(VENV)/.dev
	$(BIN)/python -m tools.check_platforms

$(VENV)/.product: pyproject.toml
	@$(or $(PYTHON),false) $(FITS) || { \
		echo "Tilesense needs Python $(firstword $(SUPPORTED)) to $(lastword $(SUPPORTED))." \
			"Install one of these, or name it: make PYTHON=/path/to/python" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
