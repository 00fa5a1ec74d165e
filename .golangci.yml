version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard: # what each package may import of this module
      rules:
        vocabulary: # knows no stage
          list-mode: lax
          files: ["**/internal/diag/*.go", "**/internal/lex/*.go", "**/internal/opaque/*.go", "**/internal/tree/*.go", "**/internal/shape/*.go", "**/internal/fit/rules/*.go", "!$test"]
          deny: &module
            - {pkg: github.com/agentdecode/agentdecode/, desc: see the order of packages in docs/architecture.md}
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/fit/rules
            - github.com/agentdecode/agentdecode/internal/lex
            - github.com/agentdecode/agentdecode/internal/tree
        words: # know no data
          list-mode: lax
          files: ["**/internal/find/prose/*.go", "**/internal/find/marker/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/lex
        grammar: # knows no shape
          list-mode: lax
          files: ["**/internal/find/syntax/*.go", "**/internal/find/native/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/find/marker
            - github.com/agentdecode/agentdecode/internal/find/prose
            - github.com/agentdecode/agentdecode/internal/find/syntax
            - github.com/agentdecode/agentdecode/internal/lex
            - github.com/agentdecode/agentdecode/internal/tree
        find: # never fits or describes
          list-mode: lax
          files: ["**/internal/find/*/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/find/
            - github.com/agentdecode/agentdecode/internal/lex
            - github.com/agentdecode/agentdecode/internal/shape
            - github.com/agentdecode/agentdecode/internal/tree
        fit: # never looks for the answer
          list-mode: lax
          files: ["**/internal/fit/align/*.go", "**/internal/fit/bind/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/find/marker
            - github.com/agentdecode/agentdecode/internal/find/prose
            - github.com/agentdecode/agentdecode/internal/find/syntax
            - github.com/agentdecode/agentdecode/internal/fit/rules
            - github.com/agentdecode/agentdecode/internal/lex
            - github.com/agentdecode/agentdecode/internal/opaque
            - github.com/agentdecode/agentdecode/internal/shape
            - github.com/agentdecode/agentdecode/internal/tree
        types-and-schemas: # never decode a reply
          list-mode: lax
          files: ["**/internal/fit/gotype/*.go", "**/internal/describe/contract/*.go", "**/internal/describe/dialect/*.go", "**/internal/describe/export/*.go", "**/internal/describe/schemadoc/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/describe/contract
            - github.com/agentdecode/agentdecode/internal/describe/schemadoc
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/find/marker
            - github.com/agentdecode/agentdecode/internal/find/syntax
            - github.com/agentdecode/agentdecode/internal/fit/
            - github.com/agentdecode/agentdecode/internal/lex
            - github.com/agentdecode/agentdecode/internal/opaque
            - github.com/agentdecode/agentdecode/internal/shape
            - github.com/agentdecode/agentdecode/internal/tree
        drivers: # know no public package
          list-mode: lax
          files: ["**/internal/pipeline/*.go", "**/internal/stream/*.go", "**/internal/describe/prompt/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/
        library: # the public packages that use internal ones
          list-mode: lax
          files: ["**/schema/*.go", "**/decode/*.go", "**/decode/decodetest/*.go", "**/toolcall/*.go", "**/agentdef/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/internal/
            - github.com/agentdecode/agentdecode/schema
            - github.com/agentdecode/agentdecode/toolcall
        plan: # shows that the public API is enough for a format
          list-mode: lax
          files: ["**/plan/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/schema
        command: # over the public API alone
          list-mode: lax
          files: ["**/cmd/agentdecode/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/agentdef
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/plan
            - github.com/agentdecode/agentdecode/schema
            - github.com/agentdecode/agentdecode/toolcall
        one-driver: # gotype fits only the defaults in tags
          files: [$all, "!**/internal/pipeline/*.go", "!**/internal/fit/gotype/*.go", "!$test"]
          deny:
            - {pkg: github.com/agentdecode/agentdecode/internal/fit/align, desc: a format names its shape and leaves the fitting to the pipeline}
        order: # what neither a group nor an import cycle rules out
          files: ["**/internal/find/trim/*.go", "**/internal/describe/prompt/*.go", "!$test"]
          deny:
            - {pkg: github.com/agentdecode/agentdecode/internal/find/locate, desc: see the order of packages in docs/architecture.md}
            - {pkg: github.com/agentdecode/agentdecode/internal/stream, desc: see the order of packages in docs/architecture.md}
        rules: # only a shape holds them
          files: ["**/internal/lex/*.go", "**/internal/opaque/*.go", "**/internal/tree/*.go", "!$test"]
          deny:
            - {pkg: github.com/agentdecode/agentdecode/internal/fit/, desc: see the order of packages in docs/architecture.md}
        find-knows-no-go-types:
          files: ["**/internal/find/*/*.go", "**/internal/tree/*.go", "!$test"]
          deny:
            - {pkg: reflect, desc: finding the data needs no Go type}
    forbidigo:
      forbid:
        - {pattern: '^unicode\.Is(Upper|Lower|Title)$', msg: judgements of language belong in internal/find/prose}
    gocyclo:
      min-complexity: 30
  exclusions:
    rules:
      - {path: internal/find/prose/, linters: [forbidigo, misspell]} # it has the words of other languages
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/agentdecode/agentdecode
