HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11 python; do \
	$$each -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$each && break; done)

# zsh and some build tools export HOST with a meaning of their own; only an address is taken.
ifeq ($(origin HOST)$(shell echo "$(HOST)" | grep -Ec '^([0-9.]+|.*:.*|localhost)$$'),environment0)
HOST := 127.0.0.1
endif

BIN := .venv/bin
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-compile
# pip would compile on one core, and the libraries' own tests too, which is most of an install.
COMPILE := $(BIN)/python -m compileall -qq -j0 -x '/tests?/' .venv/lib || true

.PHONY: run install test sweep lowest lint bench
.NOTPARALLEL:

run: install
	@exec $(BIN)/crownhead serve --host "$(HOST)" --port "$(PORT)"

install: .venv/.installed

test: .venv/.installed-dev
	@# The tests start a hundred processes, and each would compile these if Python may not save them.
	@$(BIN)/python -m compileall -qq config games rooms trophies
	$(BIN)/python -m tests.harness.chromium
	@# Three at a time fill two cores, since many tests wait for a clock.
	$(BIN)/pytest -ra -n 3 --dist loadfile --no-loadscope-reorder $(TESTS)

sweep:
	$(MAKE) test TESTS="-m sweep $(TESTS)"

# A whole site, and a few tests that lean on a library, on the oldest that pyproject.toml admits.
LOWEST := .venv/lowest
lowest: .venv/.installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct -r pyproject.toml
	$(BIN)/uv pip install --quiet --python $(LOWEST) \
		$$(grep -E '^(psutil|pytest(-django|-timeout)?|requests|websockets)==' requirements-dev.txt)
	PYTHONDONTWRITEBYTECODE= $(LOWEST)/bin/pytest -q tests/upgrade/test_release.py -k "not 9ebe2c3" \
		tests/games/players/test_limits.py tests/trophies/profile/test_views.py

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --ignore H020,H043
	$(BIN)/crownhead makemigrations --check --dry-run

bench: .venv/.installed-bench
	$(BIN)/python -m tests.benchmarks $(BENCH)

$(BIN)/pip:
	$(or $(PYTHON),$(error Crownhead needs Python 3.11 or newer; name one with PYTHON=)) -m venv .venv

.venv/.installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Crownhead into .venv (about a minute)..."
	@$(PIP) --requirement requirements.txt
	@$(PIP) --no-deps --editable .
	@$(COMPILE)
	@touch $@

.venv/.installed-%: requirements-%.txt .venv/.installed
	@echo "Installing $<..."
	@$(PIP) --requirement $<
	@$(COMPILE)
	@touch $@

.venv/.installed-bench: .venv/.installed-dev
