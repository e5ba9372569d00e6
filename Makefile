PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint frozen wheel

demo: .venv/lean
	cd example_project && ../$(BIN)/python -m pytest --code2lean

# The tests start pytest hundreds of times, and PYTHONDONTWRITEBYTECODE would have each start compile the package.
test: .venv/lean
	$(BIN)/python -m compileall -q pytest_code2lean
	$(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

QUICK := tests/translate/test_data.py tests/translate/test_validation.py tests/translate/test_constants.py \
	tests/translate/test_decorators.py tests/gates/test_wire.py tests/plugin/test_gate_graph.py tests/store/test_files.py

quick: .venv/lean
	$(BIN)/python -m pytest -n 2 --dist loadfile $(QUICK)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

frozen: .venv/lean
	cd example_project && ../$(BIN)/python -m pytest --code2lean-frozen

wheel: .venv/ready
	HATCH_BUILD_HOOK_ENABLE_CUSTOM=true $(BIN)/python -m hatchling build --target wheel

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv/lean: .venv/ready
	$(BIN)/code2lean install
	touch $@
