import time

import pytest

from jobspiders.items import Profile
from tests.pipelines.stages import after, reasons

ENGLISH = Profile(english_lists=True)


@pytest.mark.parametrize(
    ("name", "claim", "text", "kept"),
    [
        ("requirements", "forklift licence", "You must hold a forklift licence.", "forklift licence"),
        ("requirements", "2 years experience", "We ask for 2 years of experience.", "2 years of experience"),
        ("requirements", "C++", "No degree is needed, but you must know C++.", "C++"),
        ("requirements", "Führerschein", "Voraussetzung ist ein Führerschein.", "Führerschein"),
        ("requirements", "gdc registration", "You need GDC registration.", "GDC registration"),
        ("benefits", "Hot lunch", "We not only offer hot lunch, we cook it.", "Hot lunch"),
        ("benefits", "$500 for books", "You will get £500 for books.", "£500 for books"),
        ("benefits", "a bicycle", "<p>On top of pay, everyone here has a bicycle.</p>", "a bicycle"),
        ("benefits", "免费住宿", "学校提供免费住宿，不提供机票。", "免费住宿"),
    ],
)
def test_a_phrase_in_the_advert_is_kept(name, claim, text, kept):
    job = after({name: [claim]}, text)
    assert getattr(job, name) == [kept]
    assert job.provenance[name]["quote"] in job.description_text


@pytest.mark.parametrize(
    ("name", "claim", "text", "reason"),
    [
        ("benefits", "a company car", "We offer a company pension and car parking.", "not_in_source"),
        ("benefits", "5 days of leave", "We offer 25 days of leave.", "not_in_source"),
        ("requirements", "Java", "You must know JavaScript.", "not_in_source"),
        ("requirements", "C++", "You must know C.", "not_in_source"),
        ("benefits", "visa sponsorship", "We don't offer visa sponsorship.", "denied_in_source"),
        ("requirements", "a degree", "A degree is not required.", "denied_in_source"),
        ("benefits", "机票", "学校提供免费住宿，不提供机票。", "denied_in_source"),
        ("benefits", "forklift licence", "You must hold a forklift licence.", "not_among_benefits"),
        ("requirements", "load the vans", "Each morning we load the vans.", "not_among_requirements"),
        ("benefits", "paid search", "<h3>Your duties</h3><ul><li>Run paid search</li></ul>", "not_among_benefits"),
        ("benefits", "insurance law", "<h3>Requirements</h3><ul><li>Insurance law</li></ul>", "not_among_benefits"),
    ],
)
def test_a_phrase_that_the_advert_does_not_give_as_such_is_rejected(name, claim, text, reason):
    job = after({name: [claim]}, text)
    assert (getattr(job, name), reasons(job)) == ([], [(name, reason)])


def test_a_translation_is_marked_and_keeps_its_original():
    job = after(
        {"benefits": ["每月2000元住房补贴 => Housing allowance of 2,000 yuan"]},
        "提供每月2000元住房补贴。",
        profile=ENGLISH,
    )
    assert job.benefits == ["Housing allowance of 2,000 yuan"]
    assert job.provenance["benefits.translation"] == {"source": "model", "quote": "每月2000元住房补贴"}


@pytest.mark.parametrize(
    ("claim", "kept", "reason"),
    [
        ("住房补贴 => Housing allowance of 5,000 yuan", ["住房补贴"], "number_not_in_source"),
        ("住房补贴 => 房补", ["住房补贴"], "not_english"),
        ("免费机票 => Free flights", [], "not_in_source"),
        ("Free flights", [], "not_in_source"),
    ],
)
def test_an_unsupported_translation_is_rejected(claim, kept, reason):
    job = after({"benefits": [claim]}, "提供住房补贴。", profile=ENGLISH)
    assert (job.benefits, reasons(job)) == (kept, [("benefits", reason)])


def test_a_number_in_words_is_the_same_number():
    job = after(
        {"requirements": ["两年以上教学经验 => 2+ years of teaching"]}, "需要两年以上教学经验。", profile=ENGLISH
    )
    assert job.requirements == ["2+ years of teaching"]


def test_a_translation_needs_a_profile_that_asks_for_it():
    assert after({"benefits": ["住房补贴 => A yacht"]}, "提供住房补贴。").benefits == ["住房补贴"]


def test_the_pages_own_list_is_translated_item_by_item_and_never_added_to():
    answer = {"benefits": ["带薪假期 => Paid holidays", "校车 => A school bus"]}
    job = after(answer, "<p>有校车。</p><h3>Benefits</h3><ul><li>住房补贴</li><li>带薪假期</li></ul>", profile=ENGLISH)
    assert job.benefits == ["住房补贴", "Paid holidays"]
    assert job.provenance["benefits"]["source"] == "text"


def test_long_repetitive_text_takes_linear_time():
    def seconds(size):
        started = time.process_time()
        after({"benefits": ["word word"], "company": "Word"}, "word " * size)
        return time.process_time() - started

    seconds(10)
    assert seconds(20_000) < 40 * max(seconds(2_000), 0.01)


def test_a_claimed_figure_is_found_where_the_advert_spells_it_out():
    job = after({"requirements": ["2 years at a lathe"]}, "We are a small firm, so you need two years at a lathe.")
    assert (job.requirements, job.rejected) == (["two years at a lathe"], [])
