PYTHON ?= python3
# On Linux, PyPI's torch brings several GB of CUDA libraries that this project does not use.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := .venv/bin
INSTALL := $(BIN)/pip install --disable-pip-version-check -c constraints.txt
QUICK_TESTS := tests/page tests/machine tests/tasks tests/tracing tests/api/test_run_routes.py \
	tests/compatibility/test_public_names.py tests/test_locales.py tests/test_chinese_wording.py \
	-k 'not share.test.js and not published.test.js and not test_own_tasks'

.PHONY: run test test-quick lint format

run: .venv/installed
	$(BIN)/ntm-viz $(ARGS)

test: lint
	scripts/install-browser $(BIN)/playwright
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

# It leaves out the type checks, the browser, training and packaging.
test-quick: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	npx eslint .
	$(BIN)/pytest -n 2 --dist worksteal $(QUICK_TESTS) $(ARGS)

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check frontend/js frontend/css tests/page tests/extending/page
	npx tsc

format: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff format .
	npx prettier --write frontend/js frontend/css tests/page tests/extending/page

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ntm-viz needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --no-deps --retries 1 --extra-index-url $(TORCH_INDEX) torch
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e '.[dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
