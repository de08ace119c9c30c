"""What the harvests of one run share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from uuid import uuid4

from jobspiders.harvest.plan import Plan
from jobspiders.items import Job
from jobspiders.store import Store


@dataclass
class Terms:
    plan: Plan
    store: Store | None
    on_job: Callable[[Job], None]
    run_id: str = field(default_factory=lambda: uuid4().hex)
    emitted: set[str] = field(default_factory=set)
    is_stopped: bool = False

    @property
    def mode(self) -> Literal["off", "all", "changes"]:
        return "off" if not self.store else "changes" if self.plan.only_changes else "all"
