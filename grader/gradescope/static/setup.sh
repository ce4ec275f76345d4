#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
venv="$(dirname "$source")/venv"  # beside the source, which is closed to student code

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-venv libseccomp2
fi

umask 022
python3 -m venv "$venv"
"$venv/bin/python" -m pip install --no-cache-dir -r "$source/requirements.txt"
"$venv/bin/python" -m compileall -q "$source/engine"

# A build that fails is seen by staff today. A run that fails is seen by a student at the deadline.
cd "$source/engine"
"$venv/bin/python" -m grader.gradescope.runner.rehearsal "$source"
