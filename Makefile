PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
PORT ?= 8000

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Each worker has its own data folder, database and servers. `make test WORKERS=0` uses one process.
WORKERS ?= auto
PARALLEL := $(BIN)/pytest --numprocesses $(WORKERS) --maxprocesses 6 --dist loadgroup --no-loadscope-reorder

.PHONY: run party test test-quick coverage test-install lint messages bench soak

run: .venv/installed
	@$(BIN)/ganbate serve --port "$(PORT)"

party: .venv/installed
	@$(BIN)/ganbate serve --lan --port "$(PORT)"

test: .venv/installed-test node_modules/installed
	GANBATE_TEST_PAINT=off $(PARALLEL) --ignore=tests/install
	GANBATE_TEST_DATABASE=postgresql $(PARALLEL) tests/quick -m "database and not sqlite_only"

test-quick: .venv/installed-test node_modules/installed
	$(PARALLEL) tests/quick

# Lists the lines of Python that TESTS never reach, counting the servers and commands that they start.
TESTS ?= tests/quick
coverage: .venv/installed-test node_modules/installed
	$(BIN)/coverage erase
	GANBATE_TEST_PAINT=off $(BIN)/coverage run $(PARALLEL) $(TESTS)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

# Installs the last commit into new environments, so it needs git and a package index.
test-install: .venv/installed-test
	$(BIN)/pytest tests/install

lint: .venv/installed-lint .venv/installed-test node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --lint --quiet templates
	$(BIN)/lint-imports
	$(BIN)/mypy
	npx biome ci
	npx tsc

# Finds the messages in the source, updates each language's catalogues and compiles them.
messages: .venv/installed-test
	$(BIN)/python locale/update.py

# Run it on a machine with nothing else to do. Needs PostgreSQL and Redis.
bench: .venv/installed-test
	$(BIN)/python -m benchmarks.throughput
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.shoes
	$(BIN)/python -m benchmarks.bystander
	$(BIN)/python -m benchmarks.simulation
	$(BIN)/python -m benchmarks.systems
	$(BIN)/python -m benchmarks.backtests
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.room_api
	$(BIN)/python -m benchmarks.rooms
	$(BIN)/python -m benchmarks.rooms --site two-workers --party-rounds 0
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.verify_export

# The kill and simulation tests at length.
KILLS ?= 200
STEPS ?= 100000
soak: .venv/installed-test
	CI=1 GANBATE_TEST_KILLS=$(KILLS) GANBATE_TEST_STEPS=$(STEPS) \
		$(BIN)/pytest --verbose tests/faults/test_crashes.py tests/faults/test_simulation.py

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Ganbate needs Python 3.11 or later. Install it, or set PYTHON=."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv; this is needed only once."
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	@touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
