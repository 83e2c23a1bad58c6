# Shortcuts over CMake. Each installs the packages that it needs, if any are missing.
#
#   make            build build/lemmacert
#   make install    and install it, with the library, under PREFIX (/usr/local)
#   make package    and write Debian packages into build/
#   make certify    decide and replay every claim under papers/
#   make summary    the same, and write reports/papers.md
#   make check-summary  fail if that file is not what the last `make certify` found
#   make test       build and run the tests
#   make check-reports  install pdflatex, Chromium and validators, and run the tests that need them
#   make sanitize   build and run the tests under the address and undefined-behaviour sanitizers
#   make sanitize-quick  run only the program under those, on a few claim files
#   make portable   run the tests with Clang and FLINT 3, and replay each build's certificates in the
#                   other; FLINT3=DIR names an installed FLINT 3, or micromamba fetches one
#   make oracle     check CLAIMS random claims against the independent reference
#   make step-fuzz  apply STEPS random rule steps to false claims; no proof may be accepted
#   make mutants    break each rule and bound in turn, and see a test fail
#   make libfuzzer  fuzz the readers of claims and of certificates, for FUZZ_SECONDS each
#   make bench      measure speed, and rewrite the tables of docs/performance.md; PEERS=DIR
#                   also runs Coq Interval and Sollya, and BENCH=... passes options and parts
#   make races      run the program under ThreadSanitizer
#   make lint       check layout, layering and clang-tidy's findings
#   make format     lay out every source file

CMAKE_FLAGS ?=
PREFIX ?= /usr/local
FLINT3 ?= build-flint3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: build install package portable certify summary check-summary check-reports bench test sanitize sanitize-quick races lint format clean
.NOTPARALLEL:

build:
	@scripts/setup build
	cmake --preset release -DLEMMACERT_TESTS=OFF --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS)

install: build
	cmake --install build --prefix "$(PREFIX)" --strip

package: build
	@scripts/setup package
	cpack --config build/CPackConfig.cmake -B build

certify: build
	build/lemmacert certify papers --verify --fresh

summary: certify
	cp lemmacert-out/summary.md reports/papers.md

check-summary:
	@test -f lemmacert-out/summary.md || { echo 'Run `make certify` first.' >&2; exit 1; }
	@diff -u reports/papers.md lemmacert-out/summary.md || { echo 'Run `make summary`.' >&2; exit 1; }

check-reports:
	@scripts/setup build test reports
	cmake --preset release -DLEMMACERT_TESTS=ON --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS) --target test_cli
	LEMMACERT_ALL_TOOLS=1 build/tests/test_cli --gtest_filter='Reports.*'

bench: build
	$(if $(PEERS),@scripts/setup peers)
	cmake --build --preset release --parallel $(JOBS) --target lemmacert-bench
	build/bench/lemmacert-bench $(if $(PEERS),--peers $(PEERS)) $(or $(BENCH),--page docs/performance.md)

test: PRESET = release
sanitize: PRESET = sanitize
test sanitize:
	@scripts/setup build test
	cmake --preset $(PRESET) -DLEMMACERT_TESTS=ON --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS)

sanitize-quick:
	@scripts/setup build
	cmake --preset sanitize-quick --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset sanitize-quick --parallel $(JOBS)
	TIMEOUT=1 scripts/check-sanitized build-sanitize-quick/lemmacert \
	  tests/lemmas/claims/definedness.claims tests/lemmas/claims/traps.claims examples/fields.claims

races:
	@scripts/setup build
	cmake --preset races --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset races --parallel $(JOBS)
	scripts/check-sanitized build-races/lemmacert

$(FLINT3)/include/flint/arb.h:
	micromamba create --yes --prefix "$(abspath $(FLINT3))" --override-channels -c conda-forge 'libflint>=3'

portable: $(FLINT3)/include/flint/arb.h build
	@scripts/setup test portable
	cmake --preset portable -DCMAKE_PREFIX_PATH="$(abspath $(FLINT3))" --log-level=WARNING
	cmake --build --preset portable --parallel $(JOBS)
	ctest --preset portable --parallel $(JOBS)
	tests/package/cross-replay build/lemmacert build-portable/lemmacert

.PHONY: oracle step-fuzz mutants libfuzzer
SEED ?= 1000000
CLAIMS ?= 200000
oracle:
	@scripts/setup build test
	cmake --preset release -DLEMMACERT_TESTS=ON --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS) --target test_lemmas_oracle
	export LEMMACERT_ORACLE_SEED=$(SEED) LEMMACERT_ORACLE_MILLISECONDS=8; \
	LEMMACERT_ORACLE_COUNT=$(CLAIMS) build/tests/test_lemmas_oracle --gtest_filter='*Verdicts*' && \
	LEMMACERT_ORACLE_COUNT=$$(($(CLAIMS) / 40)) build/tests/test_lemmas_oracle --gtest_filter='-*Verdicts*'

STEPS ?= 1000000
step-fuzz:
	@scripts/setup build test
	cmake --preset release -DLEMMACERT_TESTS=ON --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS) --target test_lemmas_step_fuzzer
	LEMMACERT_STEP_FUZZ_SEED=$(SEED) LEMMACERT_STEP_FUZZ_COUNT=$(STEPS) build/tests/test_lemmas_step_fuzzer

mutants:
	@scripts/setup build test
	JOBS=$(JOBS) tests/mutants/run

FUZZ_SECONDS ?= 600
libfuzzer: build
	@scripts/setup libfuzzer
	cmake --preset fuzz --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build-fuzz --parallel $(JOBS) --target fuzz_claims fuzz_certificates
	tests/fuzz/run claims $(FUZZ_SECONDS)
	tests/fuzz/run certificates $(FUZZ_SECONDS)

lint:
	@scripts/setup build test lint
	cmake --preset lint --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build --preset lint --parallel $(JOBS)
	scripts/check-layers
	scripts/sources | xargs clang-format-22 --dry-run --Werror
	scripts/sources | grep '\.cpp$$' | xargs -n 1 -P $(JOBS) clang-tidy-22 -p build-lint --quiet

format:
	@scripts/setup lint
	scripts/sources | xargs clang-format-22 -i

clean:
	rm -rf build build-sanitize build-sanitize-quick build-lint build-fuzz build-mutants build-races build-portable build-flint3
