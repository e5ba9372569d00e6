import functools
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from pytest_code2lean import lean_verified

EPOCH, NOON = datetime(1970, 1, 1, tzinfo=UTC), datetime(2020, 1, 1, 12)


@dataclass(frozen=True)
class Bill:
    sent: date | None


@dataclass(frozen=True)
class Token:
    ends: datetime


class Summer(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=moment.month in range(4, 11))


IN_SUMMER = datetime(2020, 1, 1, tzinfo=Summer())


@lean_verified(ensures=lambda day, result: result.year == day.year + 1)
def next_year(day: date) -> date:
    return day.replace(year=day.year + 1)


@lean_verified(
    requires=lambda start, end: start <= end, equals=lambda start, end: (end - start) // timedelta(seconds=1)
)
def seconds_between(start: datetime, end: datetime) -> int:
    return (end - start).seconds


@lean_verified(equals=lambda day: day.year)
def year_of_week(day: date) -> int:
    return day.isocalendar().year


@lean_verified(ensures=lambda month, result: not result or month <= 12)
def exists(year: int, month: int, day: int) -> bool:
    try:
        date(year, month, day)
    except ValueError:
        return False
    return True


@lean_verified(equals=lambda day: day.year > 2077)
def is_late(day: date) -> bool:
    return day.year > 2077 or (day.year, day.month, day.day) == (2077, 11, 17)


@lean_verified(ensures=lambda day, result: result > day)
def tomorrow(day: date) -> date:
    return day + timedelta(days=1)


@lean_verified(ensures=lambda day, result: result > day)
def in_a_month(day: date) -> date:
    return day + timedelta(days=30)


@lean_verified(ensures=lambda day, span, result: (result - day).days == span.days)
def shifted(day: date, span: timedelta) -> date:
    return day + span


@lean_verified(ensures=lambda bills, result: len(result) <= len(bills))
def reminders(bills: dict[str, Bill]) -> list[date]:
    return [bill.sent + timedelta(days=1) for bill in bills.values() if bill.sent]


@lean_verified(ensures=lambda moment, result: result or moment.year < 1971)
def is_recent(moment: datetime) -> bool:
    return moment > EPOCH


@lean_verified(ensures=lambda day, result: result == (day.isoweekday() > 5))
def is_weekend(day: date) -> bool:
    return day.weekday() >= 5


@lean_verified(ensures=lambda result: result >= 0)
def apart(first: date, second: date) -> int:
    return abs((first - second).days)


@lean_verified(ensures=lambda moment, result: result <= moment)
def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


@lean_verified(equals=lambda token, now: now < token.ends)
def is_live(token: Token, now: datetime) -> bool:
    return token.ends > now


@lean_verified(ensures=lambda result: result >= NOON)
def not_before_noon(moment: datetime) -> datetime:
    return max(moment, NOON)


@lean_verified(ensures=lambda at, result: result.time() == at)
def on_launch_day(at: time) -> datetime:
    return datetime.combine(date(2020, 1, 1), at)


@lean_verified(ensures=lambda result: result.ends.tzinfo == UTC)
def issued(now: datetime) -> Token:
    return Token(now.replace(tzinfo=UTC))


@lean_verified
def reads_the_clock(day: date) -> bool:
    return day < date.today()


@lean_verified
def asks_for_the_class(day: date) -> bool:
    return isinstance(day, datetime)


@lean_verified
def mixes_classes(day: date, moment: datetime) -> bool:
    return day == moment


@lean_verified
def sorts_across_zones(moments: list[datetime]) -> list[datetime]:
    return sorted(each.replace(tzinfo=each.tzinfo or UTC) for each in moments)


@lean_verified
def changes_offset(moment: datetime) -> bool:
    return moment == IN_SUMMER


@lean_verified
def folds(moment: datetime) -> datetime:
    return moment.replace(fold=1)


@lean_verified
def names_a_zone(hours: int) -> str:
    return f"{timezone(timedelta(hours=hours % 24))}"


@functools.cache
def _hour(moment: datetime) -> int:
    return moment.hour


@lean_verified
def remembers(moment: datetime) -> int:
    return _hour(moment)


CUT = datetime(2020, 1, 1, tzinfo=UTC)
WINDOWS = [(CUT, 1)]


@dataclass(frozen=True)
class Event:
    at: datetime | None

    def __post_init__(self):
        if self.at is not None and self.at < CUT:
            raise ValueError


@lean_verified(ensures=lambda result: result == 0)
def is_timed(event: Event) -> int:
    return 0 if event.at is None else 1


@lean_verified
def opens_a_window(at: datetime) -> bool:
    return at == WINDOWS[0][0]
