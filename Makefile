# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: bench test lint format generate search figures fuzz peers clean

bench: .venv/has-runtime
	@$(BIN)/xecc bench $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/has-lint
	$(BIN)/python -m tools.lint

format: .venv/has-lint
	$(BIN)/python -m tools.lint --fix

generate: .venv/has-runtime
	$(BIN)/python -m xecc.codegen

search: .venv/has-runtime
	$(BIN)/python -m xecc.codegen --search 600 $(ARGS)

figures: .venv/has-runtime
	$(BIN)/python -m tools.figures $(ARGS)

fuzz: .venv/has-runtime
	$(BIN)/python -m tools.fuzz $(ARGS)

peers: .venv/has-runtime
	$(BIN)/python -m tools.peers

clean:
	rm -rf .venv build host/*.egg-info

.venv/has-runtime: pyproject.toml
	@echo "Setting up .venv, once"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-%: .venv/has-runtime
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
