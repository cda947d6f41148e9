version: "2"

run:
  build-tags: [interop, apps]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocognit
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    gocognit:
      min-complexity: 30
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,testing.TB"
        - name: error-naming
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [gocognit]
        path: _test\.go$
      # Word lists and samples in other languages are not misspelt English.
      - linters: [misspell]
        source: '["`]'

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
