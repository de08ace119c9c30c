"""The `jobspiders` command: Scrapy's command line with this project's settings, from any folder."""

import os
import sys

from jobspiders import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["-V"]):
        print(f"jobspiders {__version__}")
        return
    from scrapy.cmdline import execute

    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "jobspiders.settings")
    execute()


if __name__ == "__main__":
    main()
