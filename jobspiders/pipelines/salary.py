"""Stage 4: claimed pay is kept only where the advert gives those figures as this job's pay."""

from typing import Self

from scrapy.crawler import Crawler

from jobspiders.fields import rules
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.salary import check_pay_claim
from jobspiders.items import Job, Pay
from jobspiders.llm.prompt import SALARY_KEYS


class VerifySalary:
    def __init__(self, max_monthly_cny: float = rules.DEFAULT_MAX_MONTHLY_CNY) -> None:
        self.max_monthly_cny = max_monthly_cny

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(rules.max_monthly_cny(crawler.settings))

    def process_item(self, item: Job) -> Job:
        if item.salary or item.claims.keys().isdisjoint(SALARY_KEYS):
            return item
        claimed = {key.removeprefix("salary_"): item.claims.pop(key, None) for key in SALARY_KEYS}
        if claimed["min"] is None and claimed["max"] is None:
            item.reject("salary", claimed, "no_amount")
            return item
        reading = check_pay_claim(
            Pay(**claimed),
            item.title or "",
            advert_text(item),
            locations=item.locations,
            max_monthly_cny=self.max_monthly_cny,
        )
        rules.fill_salary(item, reading, "model")
        return item
