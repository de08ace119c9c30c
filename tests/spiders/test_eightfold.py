from itertools import pairwise

from tests.support import warm_crawl
from tools.standin import Answer, StandIn


def test_all_tenants_share_one_pace_and_a_405_is_a_block():
    boards = ",".join(f"https://{name}.eightfold.ai/careers?domain={name}.example" for name in ("quillon", "tarn"))
    with StandIn(lambda asked: Answer(status=405) if asked.path.startswith("/api/") else None) as web:
        ran = warm_crawl(web, "eightfold", f"board={boards}", "ROBOTSTXT_OBEY=False")
    assert [(each["outcome"], "405" in each["cause"]) for each in ran.verdicts] == [("blocked", True)] * 2
    assert all(later.at - earlier.at > 0.1 for earlier, later in pairwise(web.log))
