"""Places: read by the rules, or kept from a model where the gazetteer, the advert and the source all agree."""

from jobspiders.fields.grounding import clause_before, cue
from jobspiders.fields.places import check_place_claim
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import default_country, has_only_default_country, read_places
from jobspiders.items import Job, Location
from jobspiders.pipelines import Stage


class ReadPlaces(Stage):
    def refine(self, job: Job) -> None:
        read_places(job)


class ResolvePlaces(Stage):
    def refine(self, job: Job) -> None:
        if "city" not in job.claims and "country" not in job.claims:
            return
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
        if place is None or (known and not place["city"] and place["country"] == known["country"]):
            return
        if stated and stated["region"] not in (None, place["region"]):
            job.reject("city", claim["city"], "contradicts_source")
        elif _is_head_office(place, check.quote or ""):
            job.reject("locations", place["text"], "not_the_job_location")
        else:
            job.fill("locations", [place], "model", check.quote)


def _is_head_office(place: Location, quote: str) -> bool:
    clause = clause_before(quote.partition(place["text"] or quote)[0])
    return bool(cue("places", "of_the_employer").search(clause)) and not cue("places", "of_the_job").search(clause)
