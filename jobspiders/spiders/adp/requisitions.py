"""The parts of a requisition that both products write alike."""

from jobspiders.platforms import Data, Place


def work_level(job: Data) -> str | None:
    level = job("workLevelCode.shortName") or job("workLevelCode.codeValue") or job("workLevelCode")
    return level if isinstance(level, str) else None


def places(job: Data) -> list[Place]:
    return [_place(each) for each in job.each("requisitionLocations")]


def _place(location: Data) -> Place:
    address, label = location.part("address"), location("nameCode.shortName") or ""
    region = address("countrySubdivisionLevel1.codeValue")
    # Workforce Now gives the country only at the end of the label: "Depot, Kitchener, ON, CA".
    tail = label.rpartition(",")[2].strip()
    is_country = len(tail) == 2 and "," in label and (tail != region or label.count(f" {tail}") > 1)
    return Place(
        text=label or (None if address else location("nameCode.longName")),
        city=address("cityName"),
        region=region,
        country=address("country.codeValue") or (tail if is_country else None),
        latitude=address("geoCoordinate.latitude") or None,
        longitude=address("geoCoordinate.longitude") or None,
    )
