"""Readies a harvest's postings for the pipelines, and counts those that are still in them."""

from dataclasses import dataclass
from typing import Any

from jobspiders.harvest import memory
from jobspiders.harvest.context import Context
from jobspiders.harvest.course import Course
from jobspiders.harvest.errand import Output
from jobspiders.harvest.orders import Order
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.terms import Terms
from jobspiders.items import Posting


@dataclass
class Outbox:
    context: Context
    terms: Terms
    order: Order
    course: Course
    in_pipelines: int = 0

    async def send(self, postings: list[Posting]) -> Output:
        """For postings that the source shows now."""
        store, target, ledger = self.terms.store, self.course.target, self.course.ledger
        postings = await memory.with_what_was_known(
            store,
            postings,
            unread=ledger.unread_fields,
            keeps_employer=self.context.spider(target).has_one_employer and not self.order.company,
            is_stopgap=self.course.is_stopgap and target.platform != GENERIC,
        )
        if target.posting_id:
            return await self.send_as_they_are(postings, former_id=await memory.former_id(store, self.order))
        if target.platform == GENERIC:
            ledger.note_adverts(postings)
        return await self.send_as_they_are(postings, listed_by=target.key)

    async def send_as_they_are(self, postings: list[Posting], **tracking: Any) -> Output:
        order, target = self.order, self.course.target
        self.in_pipelines += len(postings)
        profile = self.context.spider(target).profile_for(target) if postings else None
        for posting in postings:
            posting.profile = profile or posting.profile
            posting.default_company, posting.default_country = order.company, order.country
            posting.display_name, posting.logo = order.display_name, order.logo
            posting.track(mode=self.terms.mode, emitted=self.terms.emitted, **tracking)
        await memory.recall_records(self.terms.store, postings, order)
        return list(postings)
