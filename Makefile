# Every target but interop needs only Go.

VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

BIN   := .build/stillopen
STAMP := -ldflags '-X main.stamp=$(VERSION)'
LINT  := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

GORELEASER = VERSION='$(VERSION)' go run github.com/goreleaser/goreleaser/v2@v2.17.0 release --clean

.PHONY: help build demo test lint fuzz golden record soak bench interop install dist release clean

# As a release is built. The baselines of bench are built so too.
build install bench: export CGO_ENABLED = 0

help: ## list the targets
	@sed -n 's/^\([a-z]*\):.*## /\1:	/p' Makefile

build: ## build .build/stillopen
	go build $(STAMP) -o $(BIN) ./cmd/stillopen

demo: build ## show stale claims being caught and stranded work being found, with no token
	@go run ./cmd/internal/demo $(BIN)

test: ## run all Go tests; TESTFLAGS=-race adds the race detector
	go test -count=1 $(TESTFLAGS) ./...

lint: ## run go vet and golangci-lint
	go vet ./...
	go run $(LINT) run ./...

fuzz: ## fuzz each decoder; FUZZTIME=5m for longer
	go test ./schema -run '^$$' -fuzz FuzzParse -fuzztime $(or $(FUZZTIME),20s)
	go test ./github -run '^$$' -fuzz FuzzResult -fuzztime $(or $(FUZZTIME),20s)
	go test ./cassettes -run '^$$' -fuzz FuzzBodySurvives -fuzztime $(or $(FUZZTIME),20s)
	go test ./cassettes/internal/scenario -run '^$$' -fuzz FuzzParse -fuzzminimizetime 1s -fuzztime $(or $(FUZZTIME),20s)
	go test ./cmd/stillopen/internal/claims -run '^$$' -fuzz FuzzRead -fuzzminimizetime 1s -fuzztime $(or $(FUZZTIME),20s)
	go test ./mcp -run '^$$' -fuzz FuzzTransports -fuzztime $(or $(FUZZTIME),20s)
	go test ./cmd/stillopen/internal/refs -run '^$$' -fuzz FuzzInput -fuzztime $(or $(FUZZTIME),20s)

golden: ## rewrite the golden files and schema/openapi.json
	go test ./schema ./github ./mcp -run Golden -update

record: ## record the cassettes again: from the fake, or from GitHub with REPO=OWNER/NAME and GH_TOKEN
	go run ./cmd/internal/record -repo '$(REPO)'

soak: build ## check verdicts against a GitHub that misbehaves and under overload, then memory with huge answers; SOAKFLAGS='-for 3s' for a short one
	@go run ./cmd/internal/soak $(SOAKFLAGS) $(BIN)

bench: build ## measure replay, pushes, scan and long lists, then the server, the hook and stranded beside their bounds
	@go test ./cassettes ./cmd/stillopen/internal/hook -p 1 -run '^$$' -bench .
	@go test ./cmd/stillopen -run '^$$' -bench 'Scan|CheckInput' -benchtime 1x
	@go test ./cmd/internal/bench -bench Bounds -benchtime 7x $(BENCHFLAGS)

interop: build ## check with real agent clients, the MCP conformance suite and other outside tools
	.ci/interop/run $(BIN)

install: ## install stillopen in GOBIN
	go install $(STAMP) ./cmd/stillopen

# GoReleaser has no flag to choose targets, and fails if it has nothing to package.
dist: ## build release archives and packages in dist/; PLATFORMS=linux/amd64 narrows it
	@echo '$(VERSION)' | grep -Eqx '[A-Za-z0-9._+-]+' || { echo 'give a VERSION such as v1.2.0' >&2; exit 2; }
	@echo $(PLATFORMS) | grep -q / || { echo 'give PLATFORMS such as linux/amd64' >&2; exit 2; }
	sed "s/targets: .*/targets: [$$(echo $(PLATFORMS) | tr '/ ' '_,' | tr -s ,)]/" .goreleaser.yaml | \
		$(GORELEASER) --snapshot --config - $(if $(findstring linux/,$(PLATFORMS)),,--skip nfpm)

release: ## publish the tag that is checked out; the release workflow runs this
	$(GORELEASER)

clean: ## remove what the other targets made
	rm -rf .build dist .ci/interop/node_modules
