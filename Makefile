PYTHON ?= python3
SECONDS_EACH ?= 180
SCHEDULES ?= 10000
EVENINGS ?= 1000
BIN := .venv/bin
COMPILED := $(patsubst %.po,%.mo,$(wildcard tui/locales/*/LC_MESSAGES/*.po))

.PHONY: play test quick lint lint-js site test-site catalogs bench fuzz soak tune calibrate floors windows pictures clean

play: .venv/.play $(COMPILED)
	@$(BIN)/monsterboo

# Containers often turn bytecode off, and then each process that a test starts compiles it all again.
test quick floors windows: export PYTHONDONTWRITEBYTECODE =
test: lint $(COMPILED)
	$(BIN)/pytest -n auto --dist worksteal

quick: lint $(COMPILED)
	$(BIN)/pytest -n auto --dist worksteal -m 'not slow'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.structure
	$(BIN)/python -m tests.messages
	$(BIN)/python -m tests.catalogs

# Apart from `lint`, since it needs node and nothing else does.
lint-js: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m tests.page_types
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project website/worker
	node_modules/.bin/biome ci --error-on-warnings

# To name your own relays: make site RELAYS=https://relay.example.org
site: .venv/.play $(COMPILED)
	$(BIN)/python -m website.build $(RELAYS)

test-site: export PYTHONDONTWRITEBYTECODE =
test-site: .venv/.dev .venv/.browser site
	cd website/iroh && cargo fmt --all --check
	cd website/iroh && CARGO_TARGET_DIR=../../build/work/cargo cargo clippy --quiet --locked \
	    --target wasm32-unknown-unknown -- --deny warnings
	cd website/iroh && CARGO_TARGET_DIR=../../build/work/cargo cargo clippy --quiet --locked \
	    --package bindgen -- --deny warnings
	$(BIN)/pytest tests/in_a_browser

# To start a language: make catalogs NEW=fr
catalogs: .venv/.dev
	$(BIN)/python -m tests.catalogs update $(NEW)

bench: .venv/.dev
	-$(MAKE) site
	$(BIN)/python -m tests.benchmarks

fuzz: .venv/.dev .venv/.fuzz
	for parser in frames messages logs rooms; do \
	    mkdir -p .fuzz/$$parser; \
	    $(BIN)/python -m tests.fuzz $$parser .fuzz/$$parser -max_total_time=$(SECONDS_EACH) \
	        -artifact_prefix=.fuzz/ || exit 1; \
	done

soak: .venv/.dev
	$(BIN)/python -m tests.support.schedules $(SCHEDULES)
	$(BIN)/python -m tests.support.evenings $(EVENINGS)
	$(BIN)/python -m tests.support.vote_model
	$(BIN)/python -m tests.tui.web_door.tapper 0 12
	$(BIN)/python -m tests.analysis.review.reasons 200
	$(BIN)/pytest tests/system/soak_outages.py
	$(BIN)/pytest -s tests/system/soak_online.py
	$(BIN)/pytest -s tests/system/soak_sick_relays.py
	DEADLINE_SEEDS=60 $(BIN)/pytest tests/node/test_deadlines.py
	FULL_ARENA=1 $(BIN)/pytest tests/bots/test_arena.py
	HOME_COPIES=150 $(BIN)/pytest tests/storage/test_moving.py -k for_a_copy
	EVERY_BYTE=1 $(BIN)/pytest tests/storage/test_logs.py -k any_one_byte
	NOISE_SEEDS=60 $(BIN)/pytest tests/tui/app/test_keyboards.py -k running_app
	KILLS=20 $(BIN)/pytest tests/system/test_games.py -k killed_player
	PHONE_LENGTH=full PHONES=5 $(BIN)/pytest --timeout 600 tests/tui/web/test_playing_by_phone.py
	PHONE_SILENCE=60 $(BIN)/pytest tests/tui/web/test_coming_back_by_phone.py -k outage
	EVERY_LOOK=1 $(BIN)/pytest --timeout 900 tests/tui/web -k fits_in_german
	$(MAKE) site
	BROWSER_SEEDS=5 $(BIN)/pytest tests/in_a_browser/test_signing_once.py -k twenty_moments

tune: .venv/.dev .venv/.tune
	$(BIN)/python -m tests.tuning.fit

calibrate: .venv/.dev
	$(BIN)/python -m tests.tuning.check

floors: .venv/.dev .venv/.uv
	$(BIN)/python -m tests.elsewhere.floors

windows: .venv/.dev .venv/.uv
	$(BIN)/pytest -v tests/elsewhere/under_wine.py

pictures: .venv/.dev site
	$(BIN)/python -m docs.screenshot

clean:
	rm -rf .venv .wine node_modules build

%.mo: %.po | .venv/.play
	@$(BIN)/python hatch_build.py

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

# A stamp, because venv leaves its python behind even when it fails.
.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	    echo "monsterboo needs Python 3.11 or later; name one, as in: make play PYTHON=python3.13"; \
	    exit 1; } >&2
	$(PYTHON) -m venv --clear .venv
	@touch $@

.venv/.play: pyproject.toml | .venv/.made
	@echo "Setting up in .venv (first run only)..."
	@$(BIN)/python install.py
	@touch $@

.venv/.%: pyproject.toml | .venv/.made
	$(BIN)/python install.py $*
	@touch $@ .venv/.play
