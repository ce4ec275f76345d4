"""What the starter notebook calls `kit`. It checks the cells as they would be handed in, and not the kernel's state."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from grader.kit.student.listing import REPORT, KitListing

_DEFINES = re.compile(r"^(def|class|import|from) |^\w+ *=", re.MULTILINE)


class _Ran(NamedTuple):
    time: float
    id: str | None
    source: str


_history: list[_Ran] = []
_kit = Path.cwd()


def start() -> None:
    """The first cell calls this, in the kit's folder."""
    global _kit
    _kit = Path.cwd()
    events = _shell().events
    if _remember not in events.callbacks["pre_run_cell"]:
        events.register("pre_run_cell", _remember)
    print("The kit is ready. kit.check() runs the public tests.")


def check(*parts: str) -> None:
    """Runs the public tests of these parts, or of all."""
    (_kit / REPORT).unlink(missing_ok=True)
    _run("check", *parts)
    if (_kit / REPORT).exists():
        page = html.escape((_kit / REPORT).read_text(encoding="utf-8"))
        frame = f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40rem;border:0"></iframe>'
        from IPython import display

        show: Any = display.display
        show({"text/html": f"<details><summary>The full report</summary>{frame}</details>"}, raw=True)


def pack() -> None:
    """Checks, then writes a zip of this notebook and your other files."""
    _run("pack")


def _run(*arguments: str) -> None:
    """In a process of its own: the kernel may hold older libraries, and must outlive an endless loop."""
    name, notebook = _from_colab() if "google.colab" in sys.modules else _from_disk()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(json.dumps(notebook), encoding="utf-8")
        command = [sys.executable, "-m", "grader", *arguments, "--file", str(path)]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            command, cwd=_kit, env=environment, capture_output=True, encoding="utf-8", errors="replace"
        )
    print(done.stdout + done.stderr, end="")


def _from_colab() -> tuple[str, Any]:
    reply = sys.modules["google.colab"]._message.blocking_request("get_ipynb", timeout_sec=60)
    return _starter().name, reply["ipynb"]


def _from_disk() -> tuple[str, Any]:
    """The saved notebook, brought up to date with the cells that were run since."""
    path = _saved_notebook()
    notebook = json.loads(path.read_bytes())
    cells, unsaved = notebook["cells"], False
    for ran in _history:
        if ran.time < path.stat().st_mtime or any("".join(cell["source"]).strip() == ran.source for cell in cells):
            continue
        unsaved = True
        if edited := next((cell for cell in cells if ran.id and cell.get("id") == ran.id), None):
            edited["source"] = ran.source
        else:
            cells.append({"cell_type": "code", "id": ran.id, "metadata": {}, "outputs": [], "source": ran.source})
    if unsaved:
        print(f"This includes cells that you ran but have not saved. Save {path.name} before you hand it in.\n")
    return path.name, notebook


def _saved_notebook() -> Path:
    """Jupyter and VS Code each tell the kernel its notebook's path."""
    names = _shell().user_ns
    told = [names.get("__vsc_ipynb_file__"), names.get("__session__"), os.environ.get("JPY_SESSION_NAME")]
    paths = [path for name in filter(None, told) for path in (Path(name), _kit / Path(name).name)]
    paths += [_starter(), *sorted(_kit.glob("*.ipynb"), key=lambda path: -path.stat().st_mtime)]
    if found := next((path for path in paths if path.suffix == ".ipynb" and path.is_file()), None):
        return found
    raise FileNotFoundError(f"Save this notebook in {_kit}, then check again.")


def _starter() -> Path:
    return _kit / f"{KitListing.read(_kit).module}.ipynb"


def _remember(cell: Any) -> None:
    source = (cell.raw_cell or "").strip()
    if _DEFINES.search(source) and "_set_up_the_kit" not in source:
        _history.append(_Ran(time.time(), getattr(cell, "cell_id", None), source))


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython()
