"""Where the site's child processes come from. A server has threads, so it must not fork itself."""

import multiprocessing
import sys
from typing import Any

_PRELOADED = ["grader.cli", "grader.site.documents.rendering", "grader.site.documents.pdf", "grader.site.tasks"]

context: Any
if sys.platform == "linux":
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
else:
    context = multiprocessing.get_context("spawn")
