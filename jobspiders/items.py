"""What a spider found (`Posting`), and the record that the pipelines make of it (`Job`)."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypedDict

Source = Literal["api", "markup", "selector", "text", "inferred", "default", "model"]
Period = Literal["hour", "day", "week", "month", "year"]
Basis = Literal["base", "total"]
Workplace = Literal["onsite", "hybrid", "remote"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship", "volunteer"]
EmployerType = Literal["school", "recruiter", "company"]
Seniority = Literal["intern", "entry", "mid", "senior", "lead", "manager", "director", "executive"]
Education = Literal["secondary", "vocational", "bachelor", "master", "doctorate"]
Status = Literal["new", "updated", "unchanged", "closed"]

MAX_MONTHLY_CNY = 100_000


class Salary(TypedDict):
    min: float | None
    max: float | None
    currency: str | None
    period: Period | None
    text: str | None
    basis: Basis
    yearly_min: float | None
    yearly_max: float | None


class Location(TypedDict):
    city: str | None
    region: str | None
    country: str | None
    latitude: float | None
    longitude: float | None
    text: str | None


class RemoteArea(TypedDict):
    countries: list[str]
    regions: list[str]
    excluded: list[str]
    text: str | None


class Doubt(TypedDict):
    field: str
    reason: str


class Evidence(TypedDict):
    source: Source
    quote: str | None


class Rejection(TypedDict):
    field: str
    value: Any
    reason: str


@dataclass(frozen=True, slots=True)
class Place:
    """A place in the source's own words: free `text`, separate parts, or both."""

    text: str | None = None
    city: str | None = None
    region: str | None = None
    country: str | None = None
    latitude: float | str | None = None
    longitude: float | str | None = None


@dataclass(frozen=True, slots=True)
class Pay:
    """A pay field in the source's own words: figures, or `text` alone. Beside figures, `text` is their label."""

    min: float | str | None = None
    max: float | str | None = None
    currency: str | None = None
    period: str | None = None
    text: str | None = None
    is_rough: bool | None = None  # picked from the board's fixed bands, so pay that the advert itself states wins


@dataclass(frozen=True, slots=True)
class Profile:
    """How a platform's or a site's adverts are to be read."""

    intro: str = "The text below is a job advert."
    fields: tuple[str, ...] = ()  # those the model may be asked for; empty means all
    rules: tuple[str, ...] = ()
    instructions: str = ""
    is_teaching: bool = False  # so the name beside an advert may be only a recruiter's, or a person's
    english_lists: bool = False
    strict_school_names: bool = False
    default_country: str | None = None
    time_zone: str | None = None  # of the times that the source gives without an offset


@dataclass(frozen=True, slots=True)
class Kept:
    """What the store has of a posting. Its finished record, in `body`, holds for as long as `key` does."""

    digest: str
    key: str | None
    body: bytes | None = field(repr=False)


@dataclass(frozen=True, slots=True)
class Tracking:
    """What a harvest and the store know of a posting, apart from what its source said."""

    mode: Literal["off", "all", "changes"] = "off"  # whether the store follows it, and which statuses go out
    emitted: set[str] | None = field(default=None, repr=False, compare=False)  # the ids that its run has sent out
    listed_by: str | None = None  # the harvest whose list holds it; None when it was read alone
    former_id: str | None = None  # what an earlier release may have stored it as
    row_digest: str | None = None  # of the list row, once its detail has been read
    detail_read_at: float | None = None  # of a stored detail
    detail_is_fresh: bool = False  # read in this run
    read_by: str | None = None  # the code that read it, if it comes from the store
    is_salvaged: bool = False  # from the store, where its source is damaged
    kept: Kept | None = None
    key: str = ""  # of all that its record rests on
    closed: bool = False


@dataclass(slots=True, kw_only=True)
class Posting:
    """What the source said about one job, uncleaned. The harvest fills in `platform` and `board`."""

    posting_id: str | int | None = None  # None for the one that was asked for
    url: str = ""
    title: str | None = None
    description: str | None = None  # HTML, escaped HTML or plain text
    apply_url: str | None = None
    opening_id: str | None = None
    company: str | None = None
    company_logo: str | None = None
    school: str | None = None  # where the source names it apart from who posted the advert
    department: str | None = None
    places: list[Place] = field(default_factory=list)
    fallback_places: list[Place] = field(default_factory=list)  # read only when `places` names nowhere
    workplace: str | None = None
    employment_type: str | None = None
    pay: list[Pay] = field(default_factory=list)
    seniority: str | None = None
    experience: str | float | None = None  # words, or a number of years
    education: str | None = None
    skills: list[str] = field(default_factory=list)
    remote_places: list[Place] = field(default_factory=list)  # where the holder of a remote job may live
    language: str | None = None
    posted_at: str | float | None = None  # any spelling that `fields.dates.iso_date` reads
    updated_at: str | float | None = None
    expires_at: str | float | None = None

    source: Source = "api"
    sources: dict[str, Source] = field(default_factory=dict)  # by field of this class, where it is not `source`
    doubts: dict[str, str] = field(default_factory=dict)  # why a value may be wrong, by the record's key
    page_text: str | None = None  # the stripped page, for the model, when the title or description was not found

    platform: str = ""
    board: str = ""
    profile: Profile = Profile()
    default_company: str | None = None  # these four come from the user's list of boards
    default_country: str | None = None
    display_name: str | None = None  # these two override the source
    logo: str | None = None
    tracking: Tracking = Tracking()

    @property
    def id(self) -> str:
        return f"{self.platform}:{self.board}:{self.posting_id}"

    def track(self, **changes: Any) -> None:
        self.tracking = replace(self.tracking, **changes)

    def source_of(self, name: str) -> Source:
        return self.sources.get(name, self.source)


def filled_from(posting: Posting, other: Posting | None) -> Posting:
    """`posting`, with whatever it lacks taken from `other` under that one's provenance."""
    if other is None:
        return posting
    taken = {
        each.name: value
        for each in fields(Posting)
        if each.name not in ("sources", "doubts")
        and not getattr(posting, each.name)
        and (value := getattr(other, each.name))
    }
    return replace(posting, **taken, sources=posting.sources | {name: other.source_of(name) for name in taken})


@dataclass(kw_only=True)
class Job:
    """The record. Its dataclass fields are exactly the public keys, in order."""

    id: str
    opening_id: str
    platform: str
    board: str
    url: str | None
    apply_url: str | None = None
    title: str | None = None
    display_title: str | None = None
    company: str | None = None
    company_logo: str | None = None
    employer_type: EmployerType | None = None
    school: str | None = None
    recruiter: str | None = None
    locations: list[Location] = field(default_factory=list)
    workplace: Workplace | None = None
    remote_area: RemoteArea | None = None
    employment_type: EmploymentType | None = None
    salary: Salary | None = None
    other_salaries: list[Salary] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    department: str | None = None
    seniority: Seniority | None = None
    experience_years: float | None = None
    education: Education | None = None
    skills: list[str] = field(default_factory=list)
    visa_sponsorship: bool | None = None
    requirements: list[str] = field(default_factory=list)
    benefits: list[str] = field(default_factory=list)
    description_html: str | None = None
    description_markdown: str | None = None
    description_text: str | None = None
    language: str | None = None
    posted_at: str | None = None
    updated_at: str | None = None
    expires_at: str | None = None
    status: Status | None = None
    first_seen_at: str | None = None
    last_seen_at: str | None = None
    closed_at: str | None = None
    revision: int | None = None
    duplicate_of: str | None = None
    provenance: dict[str, Evidence] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Working state, kept out of the dataclass fields so that no exporter can ever write it.
        self.posting: Posting
        self.description: Any = None  # the `RichText` that the three description keys came from
        self.advert: object = None  # the reading of the description, kept by `fields.advert.advert_of`
        self.max_monthly_cny: float = MAX_MONTHLY_CNY
        self.claims: dict[str, Any] = {}  # what a model said, until a gate takes or rejects it
        self.pointed_text: str | None = None  # the part of a page that a model says is the advert
        self.is_recalled = False  # the store kept it finished, so the stages pass it on
        self.is_provisional = False  # a model was wanted and gave no answer, so it is not to be reused

    @classmethod
    def of(cls, posting: Posting) -> "Job":
        """An empty record for `posting`."""
        job = cls(
            id=posting.id,
            opening_id=posting.opening_id or posting.id,
            platform=posting.platform,
            board=posting.board,
            url=posting.url or None,  # an advert in hand may have none
            doubts=[{"field": name, "reason": reason} for name, reason in posting.doubts.items()],
        )
        job.posting = posting
        return job

    def fill(self, name: str, value: Any, source: Source, quote: str | None = None) -> None:
        """Set a field together with its provenance. An empty value sets nothing, but 0 and False are values."""
        if value or isinstance(value, int | float):
            setattr(self, name, value)
            self.provenance[name] = {"source": source, "quote": quote}

    def lacks(self, name: str) -> bool:
        return getattr(self, name) in (None, [])

    def reject(self, name: str, value: Any, reason: str) -> None:
        """Record a value that a gate threw out. `reason` is a snake_case code, as it also names a stat."""
        self.rejected.append({"field": name, "value": value, "reason": reason})

    def doubt(self, name: str, reason: str) -> None:
        """Mark the value under a key of the record for a person to check."""
        self.doubts.append({"field": name, "reason": reason})

    def as_record(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in RECORD_KEYS}


RECORD_KEYS = tuple(each.name for each in fields(Job))
