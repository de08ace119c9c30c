"""Places: read by the rules, or kept from a model where the gazetteer, the advert and the source all agree."""

from jobspiders.fields.doubts import is_doubted, reconsidering
from jobspiders.fields.places import check_area_claim, check_place_claim
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import default_country, has_only_default_country, read_places, read_remote_area
from jobspiders.items import Job
from jobspiders.pipelines import Stage


class ReadPlaces(Stage):
    def refine(self, job: Job) -> None:
        read_places(job)


class ReadRemoteArea(Stage):
    def refine(self, job: Job) -> None:
        read_remote_area(job)


class ResolvePlaces(Stage):
    def refine(self, job: Job) -> None:
        if "city" not in job.claims and "country" not in job.claims:
            return
        needs_city = is_doubted(job, "locations") and any(place["city"] for place in job.locations)
        with reconsidering(job, "locations"):
            _check_place(job, needs_city=needs_city)


class CheckRemoteArea(Stage):
    def refine(self, job: Job) -> None:
        if not job.lacks("workplace") and job.provenance["workplace"]["source"] == "model":
            read_remote_area(job)
        if "remote_area" not in job.claims or job.remote_area:
            return
        names = job.claims.pop("remote_area")
        if job.workplace != "remote":
            job.reject("remote_area", names, "not_remote")
            return
        area, rejections = check_area_claim(names, f"{job.title or ''}\n{advert_text(job)}")
        job.rejected += rejections
        job.fill("remote_area", area.record(job.locations), "model", "\n".join(dict.fromkeys(area.words)))


def _check_place(job: Job, *, needs_city: bool) -> None:
    known = job.locations[0] if job.locations else None
    stated = None if has_only_default_country(job) else known
    if len(job.locations) > 1 or (stated and stated["city"]):
        return
    claim = {key: job.claims.pop(key, None) for key in ("city", "country")}
    check = check_place_claim(
        claim["city"],
        claim["country"] or default_country(job),  # which only picks among cities of one name
        f"{job.title or ''}\n{advert_text(job)}",
        known_country=stated["country"] if stated else None,
    )
    job.rejected += [rejection for rejection in check.rejections if claim.get(rejection["field"])]
    place = check.location
    if place is None or (not place["city"] and (needs_city or (known and place["country"] == known["country"]))):
        return
    if stated and stated["region"] not in (None, place["region"]):
        job.reject("city", claim["city"], "contradicts_source")
    else:
        job.fill("locations", [place], "model", check.quote)
