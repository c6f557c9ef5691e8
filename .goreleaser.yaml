# Run this through make dist or make release, which set VERSION.
version: 2
project_name: stillopen

builds:
  - main: ./cmd/stillopen
    # make dist PLATFORMS=... rewrites this line.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: -s -w -X main.stamp={{ .Env.VERSION }}
    hooks:
      pre: .ci/notices {{ .Os }} {{ .Arch }} .build/{{ .Os }}_{{ .Arch }}/THIRD_PARTY_NOTICES.txt

archives:
  - name_template: &name stillopen_{{ .Env.VERSION }}_{{ .Os }}_{{ .Arch }}
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - README.md
      - docs
      - src: &notices .build/{{ .Os }}_{{ .Arch }}/THIRD_PARTY_NOTICES.txt
        strip_parent: true

nfpms:
  - formats: [deb, rpm]
    file_name_template: *name
    description: Stops agents from repeating stale claims about pull requests
    maintainer: The stillopen maintainers
    section: devel
    recommends: [ca-certificates, git]
    contents:
      - {src: README.md, dst: /usr/share/doc/stillopen/README.md}
      - {src: docs, dst: /usr/share/doc/stillopen/docs, type: tree}
      # Slim images install no documentation but what is under these two names.
      - {src: *notices, dst: /usr/share/doc/stillopen/copyright, packager: deb}
      - {src: *notices, dst: /usr/share/licenses/stillopen/THIRD_PARTY_NOTICES.txt, packager: rpm, type: license}

checksum:
  name_template: checksums.txt

# This is the version inside a package that make dist builds. It must start
# with a digit, and a commit's id must not pass for a very late release.
snapshot:
  version_template: >-
    {{ if filter .Env.VERSION "^v?[0-9]+[.][0-9]" }}{{ trimprefix .Env.VERSION "v" }}{{ else }}0.0.0+{{ replace .Env.VERSION "_" "." }}{{ end }}

release:
  prerelease: auto
