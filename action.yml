name: hipify-py
description: Check that CUDA files, their HIP mirrors and their headers are in step.
branding: {icon: git-merge, color: red}

inputs:
  path:
    description: The folder to check.
    default: .
  against:
    description: The revision with which to compare signatures. Empty lists them instead.
    default: ${{ github.event.pull_request.base.sha }}
  python:
    description: The Python to use, 3.11 or newer.
    default: python3

# Inputs reach the scripts through the environment, so that they are never read as shell code.
runs:
  using: composite
  steps:
    - name: Install hipify-py
      id: install
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/hipify-py"
        "$RUNNER_TEMP/hipify-py/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Check mirrors and headers
      shell: bash
      env:
        CHECKED: ${{ inputs.path }}
      run: |
        "$RUNNER_TEMP/hipify-py/bin/hipify-py" check --format github -- "$CHECKED"

    - name: Compare signatures
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      env:
        CHECKED: ${{ inputs.path }}
        AGAINST: ${{ inputs.against }}
      run: |
        flags=(--format markdown)
        if [ -n "$AGAINST" ]; then
          # A checkout is shallow by default, and then lacks the base of the pull request.
          if ! git rev-parse --quiet --verify --end-of-options "$AGAINST^{commit}" >/dev/null; then
            git fetch --quiet --depth=1 --end-of-options origin "${AGAINST#origin/}"
            AGAINST=$(git rev-parse FETCH_HEAD)
          fi
          flags+=("--against=$AGAINST")
        fi
        "$RUNNER_TEMP/hipify-py/bin/hipify-py" signatures "${flags[@]}" -- "$CHECKED" \
          >>"$GITHUB_STEP_SUMMARY"
