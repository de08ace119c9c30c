"""Keeps the reading of a very long advert from holding up the other callers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from scrapy.pipelines import ItemPipelineManager

from jobspiders.harvest.callbacks import in_thread
from jobspiders.pipelines import Stage
from jobspiders.pipelines.reading import ReadText

LONG = 30_000  # characters, which take the stages some tens of milliseconds


class StagesOffTheLoop(ItemPipelineManager):
    """Only the rules go to a thread. A pipeline of the user's own may expect to stay on one."""

    def _add_middleware(self, mw: Any) -> None:
        super()._add_middleware(mw)
        if isinstance(mw, Stage | ReadText):
            self.methods["process_item"][-1] = _off_the_loop_if_long(mw)


def _off_the_loop_if_long(stage: Stage | ReadText) -> Callable[[Any], Any]:
    def process_item(item: Any) -> Any:
        posting = getattr(item, "posting", item)
        texts = (getattr(posting, name, None) for name in ("description", "page_text"))
        if any(isinstance(text, str) and len(text) > LONG for text in texts):
            return in_thread(partial(stage.process_item, item))
        return stage.process_item(item)

    return process_item
