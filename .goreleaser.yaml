# "goreleaser release --snapshot --clean" builds everything into dist/.
version: 2
project_name: gridsh

before:
  hooks:
    - sh -c 'mkdir -p build && for s in bash zsh fish; do go run ./cmd/gridsh completion $s > build/gridsh.$s; done'
    - mkdir -p build/page
    - go run ./scripts/mkpage --version {{ .Version }} --notices build/THIRD-PARTY-NOTICES.txt build/page/gridsh.html

builds:
  - main: ./cmd/gridsh
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - src: build/THIRD-PARTY-NOTICES.txt
        strip_parent: true
      - src: build/page/gridsh.html
        strip_parent: true
      - docs
      - scripts/bots
      - scripts/cluster
      - scripts/commands
      - scripts/demos
      - scripts/examples
      - src: build/gridsh.*
        dst: completions
        strip_parent: true

nfpms:
  - formats: [deb]
    maintainer: The gridsh project
    description: A Lua shell for Life worlds, mazes and a two-player duel
    section: science
    contents:
      - {src: README.md, dst: /usr/share/doc/gridsh/README.md}
      - {src: build/THIRD-PARTY-NOTICES.txt, dst: /usr/share/doc/gridsh/copyright}
      - {src: build/page/gridsh.html, dst: /usr/share/gridsh/gridsh.html}
      - {src: docs, dst: /usr/share/doc/gridsh/docs, type: tree}
      - {src: scripts/bots, dst: /usr/share/doc/gridsh/scripts/bots, type: tree}
      - {src: scripts/cluster, dst: /usr/share/doc/gridsh/scripts/cluster, type: tree}
      - {src: scripts/commands, dst: /usr/share/doc/gridsh/scripts/commands, type: tree}
      - {src: scripts/demos, dst: /usr/share/doc/gridsh/scripts/demos, type: tree}
      - {src: scripts/examples, dst: /usr/share/doc/gridsh/scripts/examples, type: tree}
      - {src: build/gridsh.bash, dst: /usr/share/bash-completion/completions/gridsh}
      - {src: build/gridsh.zsh, dst: /usr/share/zsh/vendor-completions/_gridsh}
      - {src: build/gridsh.fish, dst: /usr/share/fish/vendor_completions.d/gridsh.fish}

changelog:
  disable: true

# The project has no forge to publish to.
release:
  disable: true
