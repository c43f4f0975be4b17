version: "2"
run:
  build-tags: [browser, corpora, slurm]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, lll, nilerr, revive, unconvert, unparam, wastedassign]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    staticcheck:
      # ST1005 would reject errors that start with a name such as Targum.
      checks: [all, -ST1005]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
