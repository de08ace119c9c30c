"""Stage 6: a claimed place must be in the gazetteer and in the advert, and agree with what the source stated."""

from jobspiders.fields.grounding import clause_before, cue
from jobspiders.fields.places import check_place_claim
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import default_country, has_only_default_country, needing_gazetteer
from jobspiders.items import Job, Location


class ResolvePlaces:
    def process_item(self, item: Job) -> Job:
        if "city" not in item.claims and "country" not in item.claims:
            return item
        known = item.locations[0] if item.locations else None
        stated = None if has_only_default_country(item) else known
        if len(item.locations) > 1 or (stated and stated["city"]):
            return item
        claim = {key: item.claims.pop(key, None) for key in ("city", "country")}
        with needing_gazetteer():
            check = check_place_claim(
                claim["city"],
                claim["country"] or default_country(item),  # which only picks among cities of one name
                f"{item.title or ''}\n{advert_text(item)}",
                known_country=stated["country"] if stated else None,
            )
        item.rejected += [rejection for rejection in check.rejections if claim.get(rejection["field"])]
        place = check.location
        if place is None or (known and not place["city"] and place["country"] == known["country"]):
            return item
        if stated and stated["region"] not in (None, place["region"]):
            item.reject("city", claim["city"], "contradicts_source")
        elif _is_head_office(place, check.quote or ""):
            item.reject("locations", place["text"], "not_the_job_location")
        else:
            item.fill("locations", [place], "model", check.quote)
        return item


def _is_head_office(place: Location, quote: str) -> bool:
    clause = clause_before(quote.partition(place["text"] or quote)[0])
    return bool(cue("places", "of_the_employer").search(clause)) and not cue("places", "of_the_job").search(clause)
