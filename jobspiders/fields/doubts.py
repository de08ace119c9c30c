"""With a model set, a doubted value counts as a gap. It stays unless a gate accepts the model's choice."""

from collections.abc import Iterator
from contextlib import contextmanager

from jobspiders.items import Job


def is_doubted(job: Job, name: str) -> bool:
    return any(doubt["field"] == name for doubt in job.doubts)


def is_gap(job: Job, name: str) -> bool:
    return job.lacks(name) or is_doubted(job, name)


@contextmanager
def reconsidering(job: Job, name: str, *dependants: str) -> Iterator[None]:
    """Empty a doubted key, and those that rest on it, while a gate works. Filling it settles the doubt."""
    if not is_doubted(job, name):
        yield
        return
    values, provenance = {key: getattr(job, key) for key in (name, *dependants)}, dict(job.provenance)
    for key in values:
        clear(job, key)
    yield
    if job.lacks(name):
        job.provenance |= {key: evidence for key, evidence in provenance.items() if key.partition(".")[0] in values}
        for key, value in values.items():
            setattr(job, key, value)
    else:
        job.doubts = [doubt for doubt in job.doubts if doubt["field"] != name]


def clear(job: Job, name: str) -> None:
    setattr(job, name, [] if isinstance(getattr(job, name), list) else None)
    job.provenance = {key: evidence for key, evidence in job.provenance.items() if key.partition(".")[0] != name}


def drop_needless(job: Job) -> None:
    """There is nothing to check in an empty key, or in a value that the user gave."""
    job.doubts = [
        doubt
        for doubt in job.doubts
        if getattr(job, doubt["field"], None) not in (None, [])
        and not (doubt["field"] == "company" and job.provenance["company"]["source"] == "default")
    ]
