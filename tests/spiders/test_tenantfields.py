import pytest

from jobspiders.fields.places import resolve_places
from jobspiders.fields.salary import read_pay
from jobspiders.items import Place
from jobspiders.platforms.labels import posting_from_fields

BOUNDS = {"Minimum Salary": "50000", "Maximum Salary": "60000"}
RANGE = {"Pay Range": "$50,000 - $60,000"}
YEARLY = (50_000, 60_000, "USD")


@pytest.mark.parametrize(
    ("fields", "salaries"),
    [
        (BOUNDS, [YEARLY]),
        (BOUNDS | RANGE, [YEARLY]),
        (BOUNDS | {"Salary Currency": "CAD"}, [(50_000, 60_000, "CAD")]),
        (RANGE | {"Currency": "CAD"}, [(50_000, 60_000, "CAD")]),
        (RANGE | {"Minimum Salary": "50000"}, [YEARLY]),
        (RANGE | {"Minimum Salary": "N/A", "Maximum Salary": "0.00"}, [YEARLY]),
        ({"Minimum Hourly Pay": "0.00", "Maximum Hourly Pay": "0.00"} | BOUNDS, [YEARLY]),
        ({"Pay Range": "Competitive", "Minimum Salary": "50000"}, [(50_000, None, "USD")]),
        ({"Overtime Pay Rate": "$30 per hour", "Pay Rate": "$20 per hour"}, [(20, 20, "USD")]),
        (RANGE | {"Denver Pay Range": "$55,000 - $65,000"}, [YEARLY, (55_000, 65_000, "USD")]),
    ],
)
def test_pay_is_read_from_the_fields_that_hold_figures(fields, salaries):
    pay = posting_from_fields(fields.items(), "api").pay
    found = read_pay(pay, "Welder", "", locations=resolve_places([Place("Austin, TX")])).salaries
    assert [(each["min"], each["max"], each["currency"]) for each in found] == salaries
