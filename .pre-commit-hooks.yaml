# For the pre-commit framework; docs/guide.md has the lines to use.
- id: stillopen
  name: stillopen
  description: Stop a push to the branch of a merged or closed pull request.
  language: golang
  entry: stillopen hook pre-push
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true # or a note, and why a push was not checked, would be hidden
  minimum_pre_commit_version: 3.2.0
