"""Spares a posting the stages when the store has its finished record, and nothing that it rests on has changed."""

from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.settings import BaseSettings
from scrapy.utils.conf import build_component_list

from jobspiders.items import Job, Posting
from jobspiders.store import codec, records
from jobspiders.store.fingerprint import installation
from jobspiders.urls import without_tracking

_NO_PART_OF_A_RECORD = ("_STORE", "_KEY", "_TOKEN", "_MAX_CALLS")


class Recall:
    def __init__(self, settings: BaseSettings, stages: list[str]) -> None:
        self._settings, self._stages = settings, stages
        self._circumstances = ""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        stages = [str(each) for each in build_component_list(crawler.settings.getwithbase("ITEM_PIPELINES"))]
        stages = stages[: next((n for n, each in enumerate(stages) if "TrackChanges" in each), 0)]
        # What a stage of the user's own has done is in the stored record, and it would do it a second time.
        if not stages or not all("jobspiders.pipelines." in each for each in stages):
            raise NotConfigured
        return cls(crawler.settings, stages)

    def process_item(self, item: Posting) -> Posting | Job:
        tracking = item.tracking
        if tracking.mode == "off":
            return item
        if isinstance(item.url, str):
            item.url = without_tracking(item.url)
        self._circumstances = self._circumstances or self._describe_circumstances()
        key, kept = records.key_of(item, self._circumstances), tracking.kept
        is_last_known = tracking.closed or (tracking.is_salvaged and not tracking.detail_is_fresh)
        if kept and (kept.key == key or is_last_known) and (job := records.unpack(kept.body)):
            job.posting, job.is_recalled = item, True
            return job
        item.track(key=key)
        return item

    def _describe_circumstances(self) -> str:
        names = sorted(name for name in map(str, self._settings) if name.startswith("JOBSPIDERS_"))
        ours = [(name, str(self._settings[name])) for name in names if not name.endswith(_NO_PART_OF_A_RECORD)]
        return codec.hashed(ascii((installation(), self._stages, ours)).encode())
