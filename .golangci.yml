version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard: # each package may import, of this module, only what its rule allows
      rules:
        foundation:
          list-mode: lax
          files: ["**/internal/diag/*.go", "**/internal/fit/rules/*.go", "!$test"]
          deny: &module
            - pkg: github.com/agentdecode/agentdecode/
              desc: see the order of packages in docs/architecture.md
        reader:
          list-mode: lax
          files: ["**/internal/find/syntax/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
        reader-knows-no-go-types:
          files: ["**/internal/find/syntax/*.go", "!$test"]
          deny:
            - {pkg: "reflect", desc: "the reader knows no Go types"}
        descriptions:
          list-mode: lax
          files: ["**/internal/shape/*.go", "**/internal/describe/schemadoc/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/fit/rules
            - github.com/agentdecode/agentdecode/internal/find/syntax
        stages:
          list-mode: lax
          files: ["**/internal/find/locate/*.go", "**/internal/fit/align/*.go", "**/internal/fit/bind/*.go", "**/internal/describe/contract/*.go", "**/internal/describe/export/*.go", "**/internal/describe/dialect/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/fit/rules
            - github.com/agentdecode/agentdecode/internal/describe/schemadoc
            - github.com/agentdecode/agentdecode/internal/shape
            - github.com/agentdecode/agentdecode/internal/find/syntax
        joiners:
          list-mode: lax
          files: ["**/internal/find/calls/*.go", "**/internal/pipeline/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/fit/align
            - github.com/agentdecode/agentdecode/internal/fit/bind
            - github.com/agentdecode/agentdecode/internal/describe/contract
            - github.com/agentdecode/agentdecode/internal/diag
            - github.com/agentdecode/agentdecode/internal/find/locate
            - github.com/agentdecode/agentdecode/internal/shape
            - github.com/agentdecode/agentdecode/internal/find/syntax
        schema:
          list-mode: lax
          files: ["**/internal/describe/prompt/*.go", "**/schema/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/
        decode:
          list-mode: lax
          files: ["**/decode/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/internal/
            - github.com/agentdecode/agentdecode/schema
        formats:
          list-mode: lax
          files: ["**/toolcall/*.go", "**/decode/decodetest/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/internal/
            - github.com/agentdecode/agentdecode/schema
        plan:
          list-mode: lax
          files: ["**/plan/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/schema
        agentdef:
          list-mode: lax
          files: ["**/agentdef/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/internal/
            - github.com/agentdecode/agentdecode/schema
            - github.com/agentdecode/agentdecode/toolcall
        command:
          list-mode: lax
          files: ["**/cmd/agentdecode/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/agentdecode/agentdecode/agentdef
            - github.com/agentdecode/agentdecode/decode$
            - github.com/agentdecode/agentdecode/plan
            - github.com/agentdecode/agentdecode/schema
            - github.com/agentdecode/agentdecode/toolcall
    gocyclo:
      min-complexity: 30
  exclusions:
    rules:
      - {path: internal/find/prose/, linters: [misspell]} # the words of other languages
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
