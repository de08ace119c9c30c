import pytest

from jobspiders.harvest.arguments import slugs_and_urls_in, urls_in


@pytest.mark.parametrize(
    "values",
    [
        ["https://a.example/jobs?tags=java,node.example"],
        ["https://a.example/jobs/leeds,york/1", "https://b.example"],
        ["https://a.example/jobs/1,2.html"],
        ["https://a.example?tags=java,node.example", "b.example/jobs/java,node.js", "c.example?q=go,vue.js/nuxt"],
        ["a.example/jobs", "b.example", "c.example/jobs?q=a,b", "d.example/jobs"],
    ],
)
def test_a_comma_parts_urls_only_where_another_plainly_starts(values):
    assert urls_in(",".join(values)) == urls_in(", ".join(values) + ",") == values


def test_slugs_and_urls_may_be_mixed():
    values = ["quay", "https://jobs.lever.co/east", "west", "https://jobs.lever.co/north?team=a,b"]
    assert slugs_and_urls_in(",".join(values)) == values
