name: darn
description: Checks Markdown frontmatter, and shows findings as annotations.
inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: "."
  since:
    description: Check only what changed since the merge base with this ref. The checkout needs that history.
    default: ""
  args:
    description: More flags for darn validate, separated by spaces.
    default: ""
  sarif-file:
    description: Also write SARIF to this file.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      # Inputs travel in variables, so that none of them is ever read as shell code.
      env:
        DARN_PATHS: ${{ inputs.paths }}
        DARN_SINCE: ${{ inputs.since }}
        DARN_ARGS: ${{ inputs.args }}
        DARN_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/tools/action.sh"
