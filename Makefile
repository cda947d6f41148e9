MODULES := $(patsubst %/go.mod,%,$(wildcard */go.mod))
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(CURDIR)/.cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
JS_TOOLS := scripts/lint/node_modules/.bin
RUFF := .cache/venv/lint/bin/ruff
FUZZTIME ?= 10s
VERSION ?= v0.0.0

# The packages that have tests behind a build tag.
tagged = $(sort $(dir $(addprefix ./,$(shell git grep -l --untracked '^//go:build $(1)' -- '*_test.go'))))

.PHONY: build chrome demo test test-quick test-interop test-apps lint lint-go lint-js lint-py standalone fuzz docs dist

build:
	CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o bin/readback ./cli/cmd/readback

chrome: build
	@scripts/ensure-chrome bin/readback

demo: chrome
	bin/readback demo

# `make lint` runs vet. By default, each test binary would idle for a second before it exits.
test: chrome
	GORACE=atexit_sleep_ms=0 go test -race -vet=off -timeout 20m work

# The libraries that need no Chrome, without the race detector.
test-quick:
	go test -vet=off ./extract/... ./workflow/... ./research/... ./memory/... ./forms/internal/... ./browser/internal/...

# Tests that need packages from npm or PyPI, which they install themselves.
test-interop: chrome
	@scripts/ensure-desktop
	go test -tags interop -vet=off -run '^TestInterop' -timeout 30m $(call tagged,interop)

# Real apps on loopback, which the tests install. Each write is judged by the app's own record.
# Run from its own folder, a package is never cached and shows its table.
test-apps: chrome
	@set -e; for dir in $(call tagged,apps); do go test -C $$dir -tags apps -vet=off -run '^TestApps' -timeout 30m; done

lint: lint-go lint-js lint-py

# golangci-lint needs each module's own folder: from the root it checks nothing.
lint-go: $(GOLANGCI)
	go vet -tags interop,apps work
	@set -e; for module in $(MODULES); do echo "golangci-lint $$module"; (cd $$module && $(GOLANGCI) run ./...); done

lint-js: $(JS_TOOLS)/tsc
	$(JS_TOOLS)/tsc -p scripts/lint
	$(JS_TOOLS)/tsc -p scripts/lint/tsconfig.node.json
	$(JS_TOOLS)/eslint -c scripts/lint/eslint.config.mjs .

# All Python here is test code.
lint-py: $(RUFF)
	$(RUFF) check --no-cache --config scripts/lint/ruff.toml scripts

# Each module must build by its own go.mod, as it does for those who import it.
standalone:
	@set -e; for module in $(MODULES); do echo "GOWORK=off go build $$module"; (cd $$module && GOWORK=off CGO_ENABLED=0 go build -trimpath ./...); done

fuzz:
	@set -e; git grep -o '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' | sed 's|/[^/]*:func | |' | while read -r dir name; do \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) ./$$dir; done

dist:
	rm -rf dist
	go run ./cli/packaging -version $(VERSION)

docs:
	go test ./mcpserver ./cli/internal/config -run '^TestReference$$' -update

$(GOLANGCI):
	GOBIN=$(dir $@) GOWORK=off go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(JS_TOOLS)/tsc: scripts/lint/package-lock.json
	cd scripts/lint && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

$(RUFF): scripts/lint/requirements.txt
	python3 -m venv .cache/venv/lint
	.cache/venv/lint/bin/pip install --quiet -r $<
	@touch $@
