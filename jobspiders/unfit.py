"""How a stage drops a posting. It stands apart from `problems`, which the readers import without Scrapy."""

from scrapy.exceptions import DropItem


class Unfit(DropItem):
    """A posting that cannot become a record. Unlike any other dropped item, it counts against its board."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, log_level="DEBUG")
