"""The stages that turn a `Posting` into a `Job`, one class each; settings.py holds their order."""

from abc import ABC, abstractmethod

from jobspiders.fields.places import GazetteerError
from jobspiders.items import Job
from jobspiders.problems import Stopped
from jobspiders.unfit import Unfit


class Stage(ABC):
    """A stage that refines a record in place. One that the store recalled is finished, and passes untouched."""

    def process_item(self, item: Job) -> Job:
        try:
            if not item.is_recalled:
                self.refine(item)
        except GazetteerError as error:
            # The posting is held back: sent out with no places, it would never be told again.
            raise Unfit(str(error)) from Stopped(str(error))
        return item

    @abstractmethod
    def refine(self, job: Job) -> None: ...
