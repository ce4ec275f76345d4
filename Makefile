PYTHON ?= python3
BIN := .venv/bin

# The tests start the command a thousand times, and each would compile it anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-lowest lint bench

# The samples are our own, so the demo also runs where they cannot be confined (exit status 3).
demo: .venv/base
	@for hw in hw1 hw2; do \
		grade="$(BIN)/grader grade $$hw assignments/$$hw/samples -o out/$$hw"; \
		$$grade || { [ $$? = 3 ] && echo "These samples are our own, so the demo goes on." && $$grade --unconfined; } || exit; \
	done
	@$(BIN)/python -m demo out/demo

test: .venv/dev
	$(BIN)/pytest -n auto --dist worksteal

# The oldest Python, and the lowest version of each library that pyproject.toml allows. uv fetches that Python if need be.
OLDEST_PYTHON ?= 3.10
test-lowest: .venv/base
	$(BIN)/python -m pip install --quiet uv
	rm -rf .venv-lowest
	$(BIN)/uv venv --seed --python $(OLDEST_PYTHON) .venv-lowest
	$(BIN)/uv pip install --python .venv-lowest --resolution lowest-direct -e '.[canvas,cluster]'
	$(BIN)/uv pip install --python .venv-lowest -e '.[test]'
	.venv-lowest/bin/pytest -n auto --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e .
	@touch $@

.venv/dev .venv/bench: .venv/%: .venv/base
	$(BIN)/python -m pip install --quiet -e '.[$*]'
	@touch $@

# CORPORA holds the treebanks and Porter's word lists; docs/speed.md names them.
bench: .venv/bench
	@test -n "$(CORPORA)" || echo "To measure the reference library too: make bench CORPORA=DIR"
	@status=0; \
	for name in $(if $(CORPORA),tokens sentences bpe porter chinese lemmas ngrams); do \
		$(BIN)/python -m benchmarks.$$name "$(CORPORA)" || status=1; \
	done; \
	for name in homeworks graders similarity gradebook site classes; do $(BIN)/python -m benchmarks.$$name || status=1; done; \
	exit $$status
