#!/usr/bin/env bash
# Runs once, when Gradescope builds the image. The zip must hold a logiclearn wheel.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

apt-get update
apt-get install -y python3-venv
python3 -m venv bootstrap
bootstrap/bin/pip install uv

# The image's own Python may be too old for logiclearn. If so, uv downloads one.
bootstrap/bin/uv venv --python '>=3.11,<3.14' venv
bootstrap/bin/uv pip install --python venv/bin/python source/logiclearn-*.whl

# A faulty sheet should fail the build, not the first submission.
venv/bin/python -c 'import logiclearn; logiclearn.load_sheet("source/sheet.toml")'
