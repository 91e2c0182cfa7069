# Needs only Python 3.11 or newer. To choose which: make run PYTHON=/path/to/python
PYTHONS := $(or $(PYTHON),python3 python3.15 python3.14 python3.13 python3.12 python3.11 python)
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP) --constraint constraints.txt
LOWEST := .venv/lowest
# A little of everything that touches a library.
LOWEST_TESTS := tests/cli tests/drawing tests/content tests/releases \
	tests/cogs/test_health.py tests/cogs/game/test_replays.py tests/cogs/play/test_whole_game.py \
	tests/models/test_database.py tests/models/test_migrations.py \
	tests/services/operations/test_backups.py tests/services/clock/test_schedule.py tests/services/standings/test_standings.py

.PHONY: help run compiled test test-slow test-postgres test-chaos test-install test-lowest lint bench load load-postgres chaos chaos-postgres

help:
	@echo "make run             start the bot, or play the demo if there is no DISCORD_TOKEN"
	@echo "make test            run the tests, but for the slowest"
	@echo "make test-slow       run those: exhaustive checks and whole games"
	@echo "make test-postgres   run those that use a database again, and several processes, on a throwaway PostgreSQL"
	@echo "make test-chaos      kill the bot a few times while games are played"
	@echo "make test-install    install from a wheel and from git, and run the demo from each (slow)"
	@echo "make test-lowest     run some of the tests with the lowest version of each dependency (needs Python 3.11 or 3.12)"
	@echo "make lint            check style, types and the direction of imports"
	@echo "make bench           measure speed and memory against the targets"
	@echo "make load            measure the real process with 10,000 games (slow)"
	@echo "make load-postgres   the same on a throwaway PostgreSQL, with one process and two, and with 100,000 games (slow)"
	@echo "make chaos           kill the bot 1,000 times while all the games are played, and check that nothing is lost (slow)"
	@echo "make chaos-postgres  the same for 40 kills of one of several processes on PostgreSQL (slow)"

run: .venv/.run
	@$(BIN)/warroom

# The tests start hundreds of bots and processes. Where Python may write no bytecode, each would compile the source again.
compiled: .venv/.dev
	@$(BIN)/python -m compileall -q bot cogs models migrations tests

test: compiled
	$(BIN)/python -m pytest -m "not (slow or install or chaos)" --numprocesses auto --dist loadgroup

test-slow: compiled
	$(BIN)/python -m pytest -m slow --numprocesses auto --dist loadgroup

test-postgres: compiled
	$(BIN)/python -m pytest --postgres --numprocesses auto --dist loadgroup

test-chaos: compiled
	$(BIN)/python -m pytest -m chaos

test-install: .venv/.dev
	$(BIN)/python -m pytest -m install tests/packaging

test-lowest: $(LOWEST)/.floors
	$(LOWEST)/bin/python -m pytest -m "not slow" --numprocesses auto --dist loadgroup $(LOWEST_TESTS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: compiled
	@$(BIN)/python -m tests.bench

load: compiled
	@$(BIN)/python -m tests.load

load-postgres: compiled
	@$(BIN)/python -m tests.load --postgres --processes 1,2 orders deadline large

chaos: compiled
	@$(BIN)/python -m tests.chaos

chaos-postgres: compiled
	@$(BIN)/python -m tests.chaos.fleet

# pip comes last when an environment is made, so one that was left half made is made again.
$(BIN)/pip:
	@for python in $(PYTHONS); do \
		if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
			echo "Creating .venv with $$("$$python" --version)"; \
			exec "$$python" -m venv .venv; \
		fi; \
	done; \
	found=$$($(firstword $(PYTHONS)) --version 2>&1) || found="missing"; \
	echo "Warroom needs Python 3.11 or newer, and $(firstword $(PYTHONS)) is $$found." >&2; \
	echo "Install a newer one, or name one: make $(MAKECMDGOALS) PYTHON=/path/to/python" >&2; \
	exit 1

# A Python that is newer than the pins, or a rare processor, may have no wheels for them. Building scipy takes a Fortran
# compiler, so the releases that do have wheels are taken instead.
.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Warroom into .venv"
	@$(INSTALL) --only-binary :all: --editable . 2>.venv/pinned.log || { \
		echo "The tested versions did not install (.venv/pinned.log says why). Trying the newest that fit this machine."; \
		$(BIN)/python $(PIP) --prefer-binary --editable .; }
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Warroom and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

# Each >= in pyproject.toml becomes ==. The test tools keep their pins.
$(LOWEST)/.floors: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m venv --clear $(LOWEST)
	sed -nE 's/^ +"([^ "]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml >$@.txt
	grep -E '^(hypothesis|pytest|simcord)' constraints.txt >>$@.txt
	$(LOWEST)/bin/python $(PIP) --no-compile --requirement $@.txt --editable .
	@touch $@
