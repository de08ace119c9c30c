"""`make serve`: starts the service. With --samples it reads the sample postings from a stand-in web."""

import os
import sys

from jobspiders.__main__ import main as jobspiders
from tools.cases import all_cases
from tools.standin import StandIn


def main(*flags: str) -> None:
    sys.argv = ["jobspiders", "serve", *(flag for flag in flags if flag != "--samples")]
    if "--samples" not in flags:
        return jobspiders()
    samples = [case for case in all_cases() if case.folder.name == "posting"]
    with StandIn(*samples) as web:
        environment = web.whole_environment
        os.environ.clear()
        os.environ.update(environment)
        print("Offline. Paste an advert's text, or one of these:", file=sys.stderr)
        print(*(f"  {case.spec['parse']}" for case in samples), sep="\n", file=sys.stderr)
        return jobspiders()


if __name__ == "__main__":
    main(*sys.argv[1:])
