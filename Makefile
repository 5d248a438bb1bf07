PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: demo test lint figures weights lock

demo: .venv/base
	$(BIN)/sounding assess examples/intake.txt --scale phq9 --scale gad7 --out sounding-results

# The tests start the command over a hundred times. Where Python may not cache bytecode, each start would compile it all.
test: .venv/dev
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Measures the manual's figures again. All of them take hours; for some: make figures PARTS="formats risk"
figures: .venv/dev
	$(BIN)/python -m benchmarks $(PARTS)

# Retrains the built-in reader. PyTorch goes into an environment of its own.
weights:
	$(PYTHON) -m venv .venv-training
	.venv-training/bin/python -m pip install --quiet --constraint requirements.lock --editable ".[research]" torch==2.13.0
	.venv-training/bin/python -m training

# Pins today's versions of everything that development needs.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/python -m pip install --quiet ".[dev]"
	build/lock/bin/python -m pip freeze --exclude sounding > requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 15) else "Sounding needs Python 3.11 to 3.14. Run: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".[audio,pdf]"
	@touch $@

.venv/dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/base
