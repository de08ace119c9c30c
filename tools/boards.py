"""Simulated boards with the habits of the real ones, for the tests and the benchmark."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field

from tools.standin import Answer, Asked


@dataclass
class Opening:
    number: int
    title: str | None = "Lamp Keeper"
    location: str = "Leeds, United Kingdom"
    description: str = "<p>Tend the lamp and keep the log.</p>"


def openings(count, first=1):
    return [Opening(number) for number in range(first, first + count)]


@dataclass
class GreenhouseBoard:
    slug: str
    jobs: list[Opening]

    @property
    def url(self):
        return f"https://job-boards.greenhouse.io/{self.slug}"

    def __call__(self, asked: Asked):
        found = re.fullmatch(rf"/v1/boards/{self.slug}/jobs(?:/(\d+))?", asked.path)
        if not found:
            return None
        if found[1]:
            return next((Answer.json(self._job(job)) for job in self.jobs if job.number == int(found[1])), None)
        return Answer.json({"jobs": list(map(self._job, self.jobs)), "meta": {"total": len(self.jobs)}})

    def _job(self, job):
        return {
            "id": job.number,
            "absolute_url": f"{self.url}/jobs/{job.number}",
            "title": job.title,
            "company_name": "Tarnwick Robotics",
            "location": {"name": job.location},
            "content": html.escape(job.description),
            "first_published": "2026-11-03T09:15:00-05:00",
        }


@dataclass
class WorkdayBoard:
    """Twenty rows a page, the total on the first page only, and past the cap the first page again."""

    tenant: str
    jobs: list[Opening]
    cap: int | None = 2000
    facets: dict = field(default_factory=lambda: {"jobFamilyGroup": lambda job: f"family{job.number % 2}"})
    posted: str = "Posted Today"

    @property
    def url(self):
        return f"https://{self.tenant}.wd1.myworkdayjobs.com/Careers"

    def __call__(self, asked: Asked):
        if asked.host != f"{self.tenant}.wd1.myworkdayjobs.com":
            return None
        if asked.path.endswith("/Careers/jobs"):
            return self._page(asked.json())
        if found := re.search(r"/wday/.*_R(\d+)$", asked.path):
            job = next((job for job in self.jobs if job.number == int(found[1])), None)
            return self._detail(job) if job else Answer.json({"errorCode": "S22"}, 403)
        return None

    def _page(self, query):
        applied = query["appliedFacets"].items()
        jobs = [job for job in self.jobs if all(self.facets[name](job) in values for name, values in applied)]
        offset = 0 if self.cap and query["offset"] >= self.cap else query["offset"]
        rows = [
            {
                "title": job.title,
                "externalPath": f"/job/Quay/Keeper_R{job.number}",
                "locationsText": job.location,
                "postedOn": self.posted,
                "bulletFields": [f"R{job.number}"],
            }
            for job in jobs[offset : offset + 20]
        ]
        facets = [
            {"facetParameter": name, "values": [{"id": k, "count": n} for k, n in Counter(map(of, jobs)).items() if k]}
            for name, of in self.facets.items()
        ]
        total = 0 if offset else min(len(jobs), self.cap or len(jobs))
        return Answer.json({"total": total, "jobPostings": rows, "facets": facets})

    def _detail(self, job):
        info = {"title": job.title, "jobDescription": job.description, "location": job.location}
        info |= {"jobReqId": f"R{job.number}", "postedOn": self.posted, "startDate": "2026-12-01"}
        return Answer.json({"jobPostingInfo": info, "hiringOrganization": {"name": "Greyhaven Shipping"}})
