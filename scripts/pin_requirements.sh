#!/bin/sh
# Compiles both requirement files from pyproject.toml. Needs uv; extra arguments, such as --upgrade, go to it.
set -eu
cd "$(dirname "$0")/.."
compile() {
    uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
        --custom-compile-command scripts/pin_requirements.sh "$@"
}
compile --all-extras --group dev --output-file requirements-dev.txt "$@"
compile --constraint requirements-dev.txt --output-file requirements.txt "$@"
