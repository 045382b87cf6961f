PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CHOSEN ?= not thorough

.PHONY: run test test-all test-wheel lint bench browser node requirements

run: $(VENV)/installed
	$(BIN)/python app.py $(ARGS)

# More workers than two cores, since the browser tests spend much of their time waiting.
test: $(VENV)/installed-test browser node
	npm test --silent
	$(BIN)/python -m pytest -n 4 --dist worksteal -m '$(CHOSEN)' $(ARGS)

# Installs the wheel in an empty environment, and runs it beside a user's own core.py.
test-wheel: $(VENV)/installed
	$(BIN)/python -m tests.installed_wheel

test-all:
	$(MAKE) test CHOSEN=

# The browser tests of `make test`. CHOSEN= adds the long walks of `make test-all`.
test-firefox: $(VENV)/installed-test firefox
	PATH="$$PATH:$(abspath $(VENV))/gecko/bin" FACIESLAB_BROWSER=firefox \
		$(BIN)/python -m pytest tests/browser -m '$(CHOSEN)' $(ARGS)

lint: $(VENV)/installed-test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

bench: $(VENV)/installed-bench browser
	$(BIN)/python -m benchmarks.speed $(ARGS)

$(VENV)/installed: requirements.txt
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "FaciesLab needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(VENV)/installed-%: $(VENV)/installed pyproject.toml
	$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[$*]'
	touch $@

# Only the checks of the scripts need Node.
node:
	@if ! command -v npm >/dev/null && [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq nodejs npm >/dev/null; \
	fi

node_modules: package-lock.json | node
	npm ci --silent
	touch $@

# As root on Debian, install its Chromium. Anywhere else, Selenium fetches a browser if it finds none.
browser:
	@if ! command -v chromedriver >/dev/null && [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq chromium chromium-driver >/dev/null; \
	fi

# Debian has no geckodriver, and conda-forge does. Where either is still missing, Selenium fetches it.
.PHONY: firefox test-firefox
firefox: $(VENV)/installed
	@if ! command -v firefox-esr >/dev/null && [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq --no-install-recommends firefox-esr >/dev/null; \
	fi
	@if ! command -v geckodriver >/dev/null && [ ! -d $(VENV)/gecko ] && command -v micromamba >/dev/null; then \
		micromamba create -y -q -p $(abspath $(VENV))/gecko -c conda-forge geckodriver; \
	fi

# Needs uv.
requirements:
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command 'make requirements' -o requirements.txt
