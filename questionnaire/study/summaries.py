"""What is kept about a data set, so that a page can describe it without loading it."""

import msgspec


class Choices(msgspec.Struct):
    """Which columns hold what. A blank, or no list of context, leaves it to be told from the file."""

    user: str = ""
    item: str = ""
    rating: str = ""
    context: list[str] | None = None

    def roles(self) -> dict[str, str]:
        return {"user": self.user, "item": self.item, "rating": self.rating}


class Origin(msgspec.Struct):
    sentence: str = ""
    choices: Choices = msgspec.field(default_factory=Choices)
    left_out: list[tuple[str, str]] = []  # what, and why
    unlisted_items: int = 0

    def reasons(self) -> list[tuple[str, str]]:
        return by_reason(self.left_out)


class FactorCounts(msgspec.Struct):
    name: str
    conditions: list[tuple[str, int]]
    unknown: int


class Summary(msgspec.Struct):
    ratings: int
    users: int
    items: int  # those that have a rating
    unrated_items: int
    repeats: int  # ratings of an item that the same user had rated already
    lowest: float
    highest: float
    factors: list[FactorCounts]
    attributes: list[str]
    sample: list[dict[str, str]]  # the most rated items
    styles: list[tuple[str, str | None]]  # each with the reason why the data cannot carry it, if any
    origin: Origin

    def supported_styles(self) -> list[str]:
        return [style for style, obstacle in self.styles if obstacle is None]

    def obstacles(self) -> list[tuple[str, str]]:
        return by_reason([(style, obstacle) for style, obstacle in self.styles if obstacle])

    def remarks(self) -> list[str]:
        counted = {
            "Ratings that repeat a user and an item, all kept": self.repeats,
            "Listed items that nobody rated": self.unrated_items,
            "Rated items that the items table lacks, kept without details": self.origin.unlisted_items,
        }
        return [f"{label}: {count:,}." for label, count in counted.items() if count]


class Preview(msgspec.Struct):
    """The result of an upload's job: a `summary`, a `problem`, or the name that it was `stored_as`."""

    choices: Choices = msgspec.field(default_factory=Choices)
    columns: list[str] = []
    rows: list[list[str]] = []
    possible_context: list[str] = []
    noun: str = ""
    credit: str = ""
    summary: Summary | None = None
    problem: str = ""
    stored_as: str = ""

    def lacks_a_role(self) -> bool:
        return bool(self.columns) and not all(self.choices.roles().values())


def by_reason(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each reason once, after everything that it applies to."""
    grouped: dict[str, list[str]] = {}
    for what, reason in pairs:
        grouped.setdefault(reason, []).append(what)
    return [(", ".join(things), reason) for reason, things in grouped.items()]


def decode_summary(text: str) -> Summary:
    return msgspec.json.decode(text, type=Summary)
