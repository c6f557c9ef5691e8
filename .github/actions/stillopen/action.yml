name: stillopen
description: Builds stillopen from this action's own checkout, puts it on PATH, and runs one command.

inputs:
  command:
    description: >-
      What follows `stillopen`, such as `stranded 123`. It is split at white space, and no shell reads it.
      Leave it out to only install.
    default: ''
  token:
    description: 'A token with "Pull requests: read".'
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false # it would go by the caller's go.sum
    - shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/run"'
