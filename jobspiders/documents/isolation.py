"""Converts a PDF or Word file in a process of its own, so that one which hangs, swells or crashes costs only itself."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from threading import BoundedSemaphore
from typing import Literal

from jobspiders.documents import BadDocument

MAX_SECONDS = 20
MAX_MEMORY = 1024 * 1024 * 1024
_REFUSED = 3  # the exit code that comes with a cause
_at_once = BoundedSemaphore(4)


def converted(kind: Literal["pdf", "docx"], content: bytes) -> str:
    """The file as HTML. Raises BadDocument."""
    command = [sys.executable, "-P", "-m", __name__, kind]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # Scrapyd's egg is only on this path
    try:
        with _at_once:
            child = subprocess.run(command, input=content, env=environment, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise BadDocument(f"the {kind.upper()} took over {MAX_SECONDS} seconds to read; paste its text") from None
    if child.returncode == _REFUSED:
        raise BadDocument(child.stdout.decode())
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {child.returncode}"
        raise BadDocument(
            f"the {kind.upper()} is damaged or too complex ({cause:.100}); save it again, or paste its text"
        )
    return child.stdout.decode()


def _convert(kind: str) -> int:
    with suppress(ImportError, ValueError, OSError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        answer, code = import_module(f"jobspiders.documents.{kind}").as_html(sys.stdin.buffer.read()), 0
    except BadDocument as error:
        answer, code = str(error), _REFUSED
    sys.stdout.buffer.write(answer.encode("utf-8", "ignore"))
    return code


if __name__ == "__main__":
    sys.exit(_convert(sys.argv[1]))
