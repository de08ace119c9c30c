import pytest

from jobspiders.harvest.plan import _split, _split_boards


@pytest.mark.parametrize(
    "values",
    [
        ["https://a.example/jobs?tags=java,node.example"],
        ["https://a.example/jobs/leeds,york/1", "https://b.example"],
        ["https://a.example/jobs/1,2.html"],
        ["a.example/jobs", "b.example", "c.example/jobs?q=a,b", "d.example/jobs"],
    ],
)
def test_a_comma_parts_urls_only_where_another_plainly_starts(values):
    assert _split(",".join(values)) == _split(", ".join(values) + ",") == values


def test_slugs_and_urls_may_be_mixed():
    values = ["quay", "https://jobs.lever.co/east", "west", "https://jobs.lever.co/north?team=a,b"]
    assert _split_boards(",".join(values)) == values
