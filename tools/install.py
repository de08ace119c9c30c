"""Installs the project, with one extra, into the environment that runs this, and shows how far that has got."""

import re
import subprocess
import sys


def main(extra: str) -> int:
    command = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    if not sys.dont_write_bytecode:  # then the few modules that are used get compiled on first use
        command.append("--no-compile")
    print("Fetching libraries, once:", end="", flush=True)
    with subprocess.Popen([*command, "--editable", f".[{extra}]"], stdout=subprocess.PIPE, text=True) as pip:
        for line in pip.stdout:
            if library := re.match(r"Collecting ([\w.-]+)", line):
                print(f" {library[1]}", end="", flush=True)
            elif line.startswith("Installing collected"):
                print("\nInstalling them", end="", flush=True)
    print()
    return pip.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
