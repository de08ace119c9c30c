"""Pay: read by the rules, or kept from a model where the advert gives those figures as this job's pay."""

from jobspiders.fields.doubts import is_gap, reconsidering
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import fill_salary, read_salary
from jobspiders.fields.salary import check_pay_claim
from jobspiders.items import Job, Pay
from jobspiders.llm.prompt import SALARY_KEYS
from jobspiders.pipelines import Stage


class ReadSalary(Stage):
    def refine(self, job: Job) -> None:
        read_salary(job)


class VerifySalary(Stage):
    def refine(self, job: Job) -> None:
        if not is_gap(job, "salary") or job.claims.keys().isdisjoint(SALARY_KEYS):
            return
        claimed = {key.removeprefix("salary_"): job.claims.pop(key, None) for key in SALARY_KEYS}
        if claimed["min"] is None and claimed["max"] is None:
            job.reject("salary", claimed, "no_amount")
            return
        title, text = job.title or "", advert_text(job)
        reading = check_pay_claim(
            Pay(**claimed), title, text, locations=job.locations, max_monthly_cny=job.max_monthly_cny
        )
        with reconsidering(job, "salary", "other_salaries"):
            fill_salary(job, reading, "model")
