#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
root="$(dirname "$source")"  # Python goes beside the source, which is closed to student code

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-venv libseccomp2
fi

umask 022
python3 -m venv "$root/uv"
"$root/uv/bin/python" -m pip install --quiet --no-cache-dir 'uv>=0.5'
uv="$root/uv/bin/uv"
export UV_PYTHON_INSTALL_DIR="$root/python" UV_NO_CACHE=1

# The instructor's Python. If uv has no build of 3.11.7, say, it takes another 3.11.
version="$(cat "$source/python-version.txt")"
rm -rf "$root/venv"
"$uv" venv --python "$version" "$root/venv" || "$uv" venv --python "${version%.*}" "$root/venv"
python="$root/venv/bin/python"
"$uv" pip install --python "$python" --compile-bytecode -r "$source/requirements.txt"
"$python" -m compileall -q "$source/engine"
# Student code cannot write byte code, and uv's builds of Python come with little of it.
if [ -d "$root/python" ]; then "$python" -m compileall -qq "$root/python" || true; fi

# A build that fails is seen by staff today. A run that fails is seen by a student at the deadline.
cd "$source/engine"
"$python" -m grader.gradescope.runner.rehearsal "$source"
