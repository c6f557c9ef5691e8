name: stillopen
description: Builds stillopen from this action's own checkout, puts it on PATH, and runs one command.

inputs:
  command:
    description: >-
      What follows `stillopen`, such as `stranded 123`. It is split at white space, and no shell reads it.
      In a merge queue, a bare `stranded` or `check` is about the queued pull request.
      Leave it out to only install.
    default: ''
  token:
    description: 'A token with "Pull requests: read".'
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # An organization's rule that actions be pinned to a commit applies in here too.
    - uses: actions/setup-go@7a3fe6cf4cb3a834922a1244abfce67bcef6a0c5 # v6.2.0
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false # it would go by the caller's go.sum
    - shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/run"'
