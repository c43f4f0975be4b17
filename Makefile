# SHARED holds the real corpora and the peers' recorded output; only test-corpora, bench, pgo and refit need it.
SHARED ?= ../shared
export SHARED := $(abspath $(SHARED))
FUZZTIME ?= 20s
# Each corpus is its folder in $(SHARED)/data, its languages, and any flag for training.
REFIT_CORPORA ?= multi30k:de:en:--tokenized tanaka:en:ja:--tokenized tatoeba:en:es europarl:fr:en
REFIT_LINES ?= 1000
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

.PHONY: build release test pin test-browser test-corpora test-slurm test-windows lint fuzz bench bench-bursts bench-align bench-gaps bench-neural bench-features bench-scale pgo refit

build:
	CGO_ENABLED=0 go build -trimpath -o targum ./cmd/targum

release:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-}; \
		CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o dist/targum-$$platform$$(go env GOEXE) ./cmd/targum || exit; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) targum-* > SHA256SUMS

test:
	go test ./...

# Writes the files that testdata/released lacks for the current format version.
pin: build
	go test -count 1 -run '^TestPin$$' ./cmd/targum -pin $(CURDIR)/targum

test-browser:
	go test -tags browser -count 1 -run '^TestPage' ./decoder/server

test-corpora:
	go test -tags corpora -count 1 -v ./bench

test-slurm:
	.ci/with-slurm go test -tags slurm -count 1 -run '^TestSlurm' ./cmd/targum

test-windows:
	.ci/with-wine go test -count 1 ./store
	.ci/with-wine go test -count 1 -run '^TestReleased|^TestAModelInUse' ./cmd/targum

lint:
	test -z "$$(gofmt -l .)" || { gofmt -d .; false; }
	go vet -tags browser,corpora,slurm ./...
	go vet -C internal/kernel/generate .
	golangci-lint run

fuzz:
	for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit; \
		done; \
	done

bench: build
	TARGUM=$(CURDIR)/targum bench/figures.sh

bench-bursts: build
	go run ./bench/bursts $(TEXT) ./targum serve --model $(MODEL)

bench-align: build
	TARGUM=$(CURDIR)/targum bench/align.sh

bench-gaps: build
	TARGUM=$(CURDIR)/targum bench/gaps.sh

bench-neural: build
	TARGUM=$(CURDIR)/targum bench/neural.sh

bench-features: build
	TARGUM=$(CURDIR)/targum bench/features.sh

bench-scale: build
	TARGUM=$(CURDIR)/targum bench/scale.sh

# Prints the best values of the searches' constants, for model score at equal work on the development sets.
refit: build
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	for kind in phrase hiero; do \
		trials=; \
		for corpus in $(REFIT_CORPORA); do \
			set -- $$(echo $$corpus | tr : ' '); data=$(SHARED)/data/$$1; \
			./targum train --kind $$kind --source $$2 --target $$3 $$4 \
				--corpus $$data/train --dev $$data/dev --out $$work/$$1.$$kind || exit; \
			trials="$$trials $$work/$$1.$$kind $$data/dev.$$2.gz"; \
		done; \
		go run ./decoder/internal/engine/refit -lines $(REFIT_LINES) $$trials || exit; \
	done

# Records the profile that a plain go build optimises for: training, and as much time of translating.
pgo:
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && data=$(SHARED)/data/europarl && \
	go build -trimpath -pgo=off -o $$work/targum ./cmd/targum && \
	$$work/targum train --source fr --target en --corpus $$data/train --dev $$data/dev --out $$work/model --cpuprofile $$work/train && \
	$$work/targum bench --model $$work/model --rounds 50 --cpuprofile $$work/translate $$data/dev.fr.gz && \
	$$work/targum lm bench --model $$work/model --cpuprofile $$work/lm $$data/train.en.gz && \
	go tool pprof -proto -output cmd/targum/default.pgo $$work/train $$work/translate $$work/lm
