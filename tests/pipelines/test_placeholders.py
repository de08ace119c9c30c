from tests.pipelines.stages import after, reasons


def test_placeholders_are_absence_even_when_the_advert_has_them():
    job = after({"company": "Unknown", "city": "Not specified", "benefits": ["None"]}, "<p>Company: Unknown</p>")
    assert (job.company, job.locations, job.benefits) == (None, [], [])
    assert {reason for _, reason in reasons(job)} == {"placeholder"}


def test_bullets_echoes_and_repeats_go():
    answer = {"benefits": ["- a rail pass a rail pass", "A rail pass", "n/a"]}
    assert after(answer, "<p>We offer a rail pass.</p>").benefits == ["a rail pass"]
