"""What a stranger's scripts could reach if they broke out of their page: no secret, and not root's powers."""

import os
import shlex
import sys
from pathlib import Path

_HARMLESS = ("PATH", "HOME", "TMPDIR", "TZ", "LANG", "LC_", "XDG_", "FONTCONFIG_", "LD_LIBRARY_PATH", "DISPLAY")

# Playwright makes the profile's folder as root, and names it in an argument.
_DROP_PRIVILEGES = """
import os, pwd, sys
user = pwd.getpwnam("nobody")
(profile,) = (each.partition("=")[2] for each in sys.argv if each.startswith("--user-data-dir="))
os.chown(profile, user.pw_uid, user.pw_gid)
os.setgroups([])
os.setgid(user.pw_gid)
os.setuid(user.pw_uid)
kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
os.execve(sys.argv[1], sys.argv[1:], kept | {"HOME": profile})
"""


def bare_environment() -> dict[str, str]:
    """Without the model's key, the store's password or the proxy's."""
    prefixes = tuple(name for name in _HARMLESS if name.endswith("_"))
    return {name: value for name, value in os.environ.items() if name in _HARMLESS or name.startswith(prefixes)}


def unprivileged(program: str, folder: Path) -> str:
    """A launcher in `folder` that runs `program` as `nobody`, since Chromium has no sandbox as root."""
    launcher = folder / "launcher"
    command = shlex.join([sys.executable, "-I", "-S", "-c", _DROP_PRIVILEGES, program])
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o700)
    return str(launcher)
