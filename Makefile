PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Without cached bytecode every process that a test starts compiles the whole cabinet again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long test-programs lint

run: $(VENV)/.run
	$(BIN)/cabinet run $(ARGS)

test: $(VENV)/.dev test-programs
	$(BIN)/pytest -q -n auto $(ARGS)

test-long: $(VENV)/.dev test-programs
	$(BIN)/pytest -q -n auto -m long -rP $(ARGS)

# The tests of the network's features use a real browser and a real broker. On Debian, missing ones are installed.
test-programs:
	@command -v apt-get >/dev/null || exit 0; PATH=$$PATH:/usr/sbin; missing=; \
	{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || missing=chromium; \
	for program in mosquitto openssl; do command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	[ -z "$$missing" ] && exit 0; sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); $$sudo apt-get update -qq && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $$missing

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

.PHONY: install uninstall vm-test

install:
	@sh systemd/install.sh $(ARGS)

uninstall:
	@sh systemd/install.sh --uninstall $(ARGS)

vm-test: $(VENV)/.dev
	$(BIN)/python -m tests.vm.image
	$(BIN)/pytest -v --durations=0 -o addopts=--import-mode=importlib tests/vm $(ARGS)

.PHONY: image update image-test

image update: $(VENV)/.run
	$(BIN)/python -m systemd.image $@ $(if $(KEY),--key $(KEY)) --games $(GAMES)

image-test: $(VENV)/.dev image update
	$(BIN)/pytest -v -rP --durations=0 -o addopts=--import-mode=importlib tests/image $(ARGS)

.PHONY: pictures contact-sheet screenshots

pictures: $(VENV)/.run
	$(BIN)/python docs/pictures/remake.py

contact-sheet: $(VENV)/.dev
	$(BIN)/python -m tests.contact_sheet $(ARGS)

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.screenshots.remake

.PHONY: soak

soak: $(VENV)/.dev
	$(BIN)/python -m tests.soak $(ARGS)

.PHONY: web-bench web-font

web-bench: $(VENV)/.dev
	$(BIN)/python -m tests.net.web.crowd $(ARGS)

web-font: $(VENV)/.dev
	$(BIN)/python -m tests.net.web.remake_font
