# Sourced by the other scripts, from the repository's root.

# use_environment FOLDER REQUIREMENT: make a virtual environment if need be, and put it on PATH.
# It installs again only when pyproject.toml has changed.
use_environment() {
  if ! cmp -s pyproject.toml "$1/pyproject.toml"; then
    python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "Python 3.11 or later is needed: set PYTHON to its path." >&2
      exit 2
    fi
    echo "Installing into $1 ..." >&2
    "$python" -m venv "$1"
    "$1/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$2"
    cp pyproject.toml "$1/pyproject.toml"
  fi
  PATH=$PWD/$1/bin:$PATH
}
