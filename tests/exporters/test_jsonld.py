import json

import pytest

from jobspiders.exporters.jsonld import JsonLdExporter
from tests.exporters.samples import PORTLAND, export, full_job, job, pay, place


def postings(*jobs, **options):
    return json.loads(export(JsonLdExporter, jobs, **options))


def test_a_full_posting(caplog):
    item = full_job(locations=[PORTLAND])
    assert postings(item) == [
        {
            "@context": "https://schema.org",
            "@type": "JobPosting",
            "title": "Kiln Engineer",
            "description": item.description_html,
            "identifier": {"@type": "PropertyValue", "name": "Quillmoor Ceramics", "value": "demo:quillmoor:1"},
            "url": "https://jobs.example/quillmoor/1",
            "datePosted": "2026-03-02T09:30:00+01:00",
            "validThrough": "2999-01-31",
            "employmentType": "CONTRACTOR",
            "hiringOrganization": {"@type": "Organization", "name": "Quillmoor Ceramics"},
            "jobLocation": [
                {
                    "@type": "Place",
                    "address": {
                        "@type": "PostalAddress",
                        "addressLocality": "Portland",
                        "addressRegion": "Maine",
                        "addressCountry": "US",
                    },
                    "geo": {"@type": "GeoCoordinates", "latitude": 43.66, "longitude": -70.26},
                }
            ],
            "baseSalary": {
                "@type": "MonetaryAmount",
                "currency": "USD",
                "value": {"@type": "QuantitativeValue", "minValue": 90_000, "maxValue": 120_000, "unitText": "YEAR"},
            },
            "occupationalCategory": ["Engineering"],
            "qualifications": ["Three years with kilns", "A driving licence"],
        }
    ]
    assert not caplog.text


@pytest.mark.parametrize("fields", [None, ["title"]])
def test_closed_postings_are_left_out(fields):
    published = postings(job(status="closed"), job(2, title="Usher"), fields_to_export=fields)
    assert [posting["title"] for posting in published] == ["Usher"]


def test_a_region_is_never_published_as_its_whole_country():
    area = {"countries": ["US", "CA"], "regions": ["US-ME"], "excluded": [], "text": None}
    jobs = [job(workplace="remote", remote_area=area), job(workplace="remote", locations=[place(None, "Maine", "US")])]
    found = [[each["name"] for each in posting["applicantLocationRequirements"]] for posting in postings(*jobs)]
    assert found == [["CA", "Maine, US"], ["Maine, US"]]


def test_a_city_without_its_country_is_counted(caplog):
    postings(full_job(locations=[place("Quillmoor")]))
    assert "addressCountry in 1" in caplog.text


def test_what_the_job_asks_for():
    asking, open_to_all = postings(
        full_job(experience_years=0.5, education="master", skills=["CAD"], salary=pay(5, 9) | {"basis": "total"}),
        full_job(experience_years=0),
    )
    assert asking["experienceRequirements"]["monthsOfExperience"] == 6 and "baseSalary" not in asking
    assert (asking["educationRequirements"]["credentialCategory"], asking["skills"]) == ("postgraduate degree", ["CAD"])
    assert open_to_all["experienceRequirements"] == "no requirements"


def test_a_past_date_does_not_withdraw_an_open_posting():
    assert "validThrough" not in postings(full_job(expires_at="2020-01-01"))[0]


def test_remote_work_names_where_applicants_may_live():
    (posting,) = postings(full_job(workplace="remote", locations=[place(country="DE"), PORTLAND]))
    assert posting["jobLocationType"] == "TELECOMMUTE"
    assert [country["name"] for country in posting["applicantLocationRequirements"]] == ["DE", "US"]
    assert [site["address"]["addressLocality"] for site in posting["jobLocation"]] == ["Portland"]


@pytest.mark.parametrize(
    ("salary", "figures"),
    [(pay(20, 20), {"value": 20}), (pay(20, None), {"minValue": 20}), (pay(None, 20), {"maxValue": 20})],
)
def test_one_figure_and_open_ranges(salary, figures):
    amount = postings(job(salary=salary))[0]["baseSalary"]["value"]
    assert amount == {"@type": "QuantitativeValue", "unitText": "YEAR", **figures}


@pytest.mark.parametrize("salary", [pay(20, 30, currency=None), pay(20, 30, period=None)])
def test_pay_without_a_unit_is_not_published(salary):
    assert "baseSalary" not in postings(job(salary=salary))[0]


def test_what_is_unknown_is_left_out_and_counted(caplog):
    (posting,) = postings(job(locations=[place(text="Somewhere sunny")]))
    assert set(posting) == {"@context", "@type", "title", "identifier", "url"}
    assert "description in 1, datePosted in 1, hiringOrganization in 1, jobLocation in 1" in caplog.text


def test_the_file_cannot_break_out_of_a_script_element():
    title = "</script><!-- R&D"
    data = export(JsonLdExporter, [job(title=title)])
    assert not set(data) & set(b"<>&")
    assert json.loads(data)[0]["title"] == title


def test_plain_text_is_escaped_into_the_description():
    assert postings({"description_text": "a <b>\nc"})[0]["description"] == "<p>a &lt;b&gt;</p><p>c</p>"
