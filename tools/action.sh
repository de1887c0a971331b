#!/usr/bin/env bash
# The step of action.yml. It builds darn from the action's own checkout, so it needs only the runner's Node.
set -euo pipefail

(cd "$GITHUB_ACTION_PATH" && npm install --silent --no-package-lock >&2)

arguments=(validate)
read -r -a flags <<<"${DARN_ARGS:-}"
arguments+=(${flags[@]+"${flags[@]}"})
if [[ -n "${DARN_SINCE:-}" ]]; then arguments+=(--since "$DARN_SINCE"); fi
paths=(--)
while IFS= read -r path; do
  if [[ -n "$path" ]]; then paths+=("$path"); fi
done <<<"${DARN_PATHS:-.}"

darn() { node "$GITHUB_ACTION_PATH/bin/darn.cjs" "${arguments[@]}" -o "$1" "${paths[@]}"; }

# The run below has the same exit status, and gives it to the step.
if [[ -n "${DARN_SARIF_FILE:-}" ]]; then darn sarif >"$DARN_SARIF_FILE" || true; fi
darn github
