name: LLM Dialect
description: Checks LLM provider configs, requests and SDK calls, and annotates the findings.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  strict:
    description: Whether warnings are reported as errors.
    default: "false"
  max-warnings:
    description: Fails if there are more warnings than this.
  baseline:
    description: A baseline file. Only findings that it does not list are reported.
  sarif-file:
    description: Writes the findings to this SARIF file, in place of annotations.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 26
    - name: Build llm-dialect
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --no-audit --no-fund && npm run build
    - name: Lint
      shell: bash
      # Inputs reach the script as variables, so that the shell never runs their text.
      env:
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=(--format github)
        if [ -n "$SARIF_FILE" ]; then args=(--format sarif); exec > "$SARIF_FILE"; fi
        if [ "$STRICT" = true ]; then args+=(--strict); fi
        if [ -n "$MAX_WARNINGS" ]; then args+=(--max-warnings "$MAX_WARNINGS"); fi
        if [ -n "$BASELINE" ]; then args+=(--baseline "$BASELINE"); fi
        args+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$PATHS"
        node "$GITHUB_ACTION_PATH/dist/cli.js" lint "${args[@]}"
