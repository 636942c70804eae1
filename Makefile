# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: bench study sim run test test-all lint format generate search figures fuzz prove peers clean

bench: .venv/has-$(if $(findstring cortex-m3,$(ARGS)),cortex-m3,runtime)
	@$(BIN)/xecc bench --json bench.json --report report.html $(ARGS)

study: .venv/has-runtime
	@$(BIN)/xecc study --json study.json --report study.html $(ARGS)

sim: .venv/has-runtime
	@$(BIN)/xecc bench --backend xsim --json xsim.json $(ARGS)

run: .venv/has-runtime
	@$(BIN)/xecc bench --backend xrun --json board.json $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal --durations 15 -m "not long" $(ARGS)

test-all: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal --durations 30 $(ARGS)

lint: .venv/has-lint
	$(BIN)/python -m tools.lint

format: .venv/has-lint
	$(BIN)/python -m tools.lint --fix

generate: .venv/has-runtime
	$(BIN)/python -m xecc.commands.generate

search: .venv/has-runtime
	$(BIN)/python -m xecc.commands.generate --search 600 $(ARGS)

figures: .venv/has-figures
	$(BIN)/python -m tools.figures $(ARGS)

fuzz: .venv/has-runtime
	$(BIN)/python -m tools.fuzz $(ARGS)

prove: .venv/has-runtime
	$(BIN)/xecc prove
	$(BIN)/python -m tools.cbmc

peers: .venv/has-runtime
	$(BIN)/python -m tools.peers

clean:
	rm -rf .venv build

.venv/has-runtime: pyproject.toml constraints.txt lib_ecc/api/ecc_version.h
	@echo "Setting up .venv, once"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/has-%: .venv/has-runtime
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@
