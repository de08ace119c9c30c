"""Stage 6: a claimed place must be in the gazetteer and in the advert, and agree with what the source stated."""

from jobspiders.fields.places import check_place_claim
from jobspiders.items import Job
from jobspiders.pipelines.page import advert_text
from jobspiders.pipelines.rules import has_only_default_country


class ResolvePlaces:
    def process_item(self, item: Job) -> Job:
        if "city" not in item.claims and "country" not in item.claims:
            return item
        known = item.locations[0] if item.locations else None
        stated = None if has_only_default_country(item) else known
        if len(item.locations) > 1 or (stated and stated["city"]):
            return item
        claim = {key: item.claims.pop(key, None) for key in ("city", "country")}
        check = check_place_claim(
            claim["city"],
            claim["country"],
            f"{item.title or ''}\n{advert_text(item)}",
            known_country=stated["country"] if stated else _country_to_assume(item, claim["country"]),
        )
        item.rejected += check.rejections
        if (place := check.location) is None:
            return item
        if stated and any(stated[part] not in (None, place[part]) for part in ("region", "country")):
            if place["city"] or place["country"] != stated["country"]:
                item.reject("locations", claim, "contradicts_source")
        elif place["city"] or not known or place["country"] != known["country"]:
            item.fill("locations", [place], "model", check.quote)
        return item


def _country_to_assume(job: Job, claimed: str | None) -> str | None:
    """A board's default country picks among cities of one name, but gives way to a country that the advert names."""
    return job.locations[0]["country"] if job.locations and not claimed else None
