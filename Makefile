HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3

# zsh and some build tools export HOST with a meaning of their own; only an address is taken.
ifeq ($(origin HOST)$(shell echo "$(HOST)" | grep -Ec '^([0-9.]+|.*:.*|localhost)$$'),environment0)
HOST := 127.0.0.1
endif

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run install test lint bench
.NOTPARALLEL:

run: install
	@exec $(BIN)/crownhead serve --host "$(HOST)" --port "$(PORT)"

install: .venv/.installed

test: .venv/.installed-dev
	$(BIN)/python -m tests.harness.chromium
	$(BIN)/pytest -ra -n 2 --dist loadfile $(TESTS)

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/crownhead makemigrations --check --dry-run

bench: .venv/.installed-bench
	$(BIN)/python -m tests.benchmarks $(BENCH)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Crownhead needs Python 3.11 or newer. Name one with PYTHON=python3.12." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Crownhead into .venv (about a minute)..."
	@$(PIP) --requirement requirements.txt
	@$(PIP) --no-deps --editable .
	@touch $@

.venv/.installed-%: requirements-%.txt .venv/.installed
	$(PIP) --requirement $<
	@touch $@

.venv/.installed-bench: .venv/.installed-dev
