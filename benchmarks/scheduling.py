"""Rules about dates and times, with contracts as they would first be written. `docs/dates.md` has the outcomes.

pytest --code2lean benchmarks/scheduling.py -o code2lean_allow_weak=true
"""

import calendar
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone

from pytest_code2lean import lean_law, lean_verified

GRACE = timedelta(days=14)
LAUNCH = date(2021, 6, 1)
OPENS, CLOSES = time(9), time(17, 30)
INDIA = timezone(timedelta(hours=5, minutes=30))
HOLIDAYS = frozenset({date(2025, 1, 1), date(2025, 12, 25), date(2025, 12, 26)})


@lean_verified(
    requires=lambda day: day < date.max,
    ensures=lambda day, result: result.weekday() < 5 and 1 <= (result - day).days <= 3,
)
def next_working_day(day: date) -> date:
    day += timedelta(days=1)
    while day.weekday() >= 5:
        day += timedelta(days=1)
    return day


@lean_verified(ensures=lambda day, result: result.weekday() == 0 and 0 <= (day - result).days < 7)
def week_start(day: date) -> date:
    return day - timedelta(days=day.weekday())


@lean_verified(
    requires=lambda day: day.year < 9999,
    ensures=lambda day, result: result >= day and result.month == day.month and (result + timedelta(days=1)).day == 1,
)
def month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


@lean_verified(
    requires=lambda day: day.year < 9999,
    equals=lambda day: date(day.year, day.month, calendar.monthrange(day.year, day.month)[1]),
)
def month_end_by_overshooting(day: date) -> date:
    later = day.replace(day=28) + timedelta(days=4)
    return later - timedelta(days=later.day)


@lean_verified(
    requires=lambda day: day.year < 9999,
    ensures=lambda day, result: result.day == 1 and 1 <= (result - day).days <= 31,
)
def next_month_start(day: date) -> date:
    if day.month == 12:
        return date(day.year + 1, 1, 1)
    return date(day.year, day.month + 1, 1)


@lean_verified(
    requires=lambda day, months: 0 <= months <= 120 and day.year < 9000,
    ensures=[
        lambda day, result: result >= day and result.day <= day.day,
        lambda day, months, result: (result.year - day.year) * 12 + result.month - day.month == months,
    ],
)
def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


@lean_verified(
    requires=lambda born, today: born <= today,
    ensures=lambda born, today, result: result >= 0 and today.year - born.year - 1 <= result <= today.year - born.year,
)
def age(born: date, today: date) -> int:
    return today.year - born.year - ((today.month, today.day) < (born.month, born.day))


@lean_law(requires=lambda born, first, second: first <= second)
def nobody_gets_younger(born: date, first: date, second: date) -> bool:
    return age(born, first) <= age(born, second)


@lean_verified(
    requires=lambda day: day.year < 9999,
    ensures=lambda day, result: result.year == day.year + 1 and 365 <= (result - day).days <= 366,
)
def anniversary(day: date) -> date:
    try:
        return day.replace(year=day.year + 1)
    except ValueError:
        return day.replace(year=day.year + 1, day=28)


@lean_verified(ensures=lambda day, result: result <= day and (day - result).days < 92 and result.month in (1, 4, 7, 10))
def quarter_start(day: date) -> date:
    return date(day.year, 3 * ((day.month - 1) // 3) + 1, 1)


@lean_verified(ensures=lambda result: 1 <= result <= 366)
def day_of_year(day: date) -> int:
    return (day - date(day.year, 1, 1)).days + 1


@lean_verified(requires=lambda year: 1 <= year < 9999, equals=lambda year: 366 if calendar.isleap(year) else 365)
def year_length(year: int) -> int:
    return (date(year + 1, 1, 1) - date(year, 1, 1)).days


@lean_verified(
    requires=lambda year, month: 1 <= year <= 9999 and 1 <= month <= 12,
    ensures=lambda month, result: result.weekday() == calendar.FRIDAY and result.month == month and result.day >= 22,
)
def last_friday(year: int, month: int) -> date:
    last = date(year, month, calendar.monthrange(year, month)[1])
    return last - timedelta(days=(last.weekday() - calendar.FRIDAY) % 7)


@lean_verified(equals=lambda year, month, today: (year, month) < (today.year, today.month), may_raise=[ValueError])
def card_expired(year: int, month: int, today: date) -> bool:
    if not 2000 <= year <= 2099:
        raise ValueError(f"no card expires in {year}")
    return today > date(year, month, calendar.monthrange(year, month)[1])


@lean_verified(ensures=lambda due, paid, result: result >= 0 and (result == 0) == (paid - due <= GRACE))
def late_fee(due: date, paid: date, per_day: bool = True) -> int:
    late = (paid - due - GRACE).days
    return 0 if late <= 0 else 50 * late if per_day else 500


@lean_verified(equals=lambda day: day.year < 2021 or (day.year == 2021 and day.month < 6))
def is_legacy(day: date) -> bool:
    return day < LAUNCH


@lean_verified(ensures=lambda day, result: not result or (day.weekday() < 5 and day != date(2025, 12, 25)))
def is_working_day(day: date) -> bool:
    if day in HOLIDAYS:
        return False
    return day.isoweekday() not in (6, 7)


@lean_verified(ensures=lambda start, end, result: 0 <= result <= max((end - start).days, 0))
def working_days_between(start: date, end: date) -> int:
    count, day = 0, start
    while day < end:
        if day.weekday() < 5:
            count += 1
        day += timedelta(days=1)
    return count


@lean_verified(
    requires=lambda start, count: 1 <= count <= 100 and start.year < 9000,
    ensures=lambda start, count, result: result.weekday() < 5 and (result - start).days >= count,
)
def add_working_days(start: date, count: int) -> date:
    day = start
    while count > 0:
        day += timedelta(days=1)
        if day.weekday() < 5:
            count -= 1
    return day


@lean_verified(
    ensures=lambda day, closed, result: result >= day and result.weekday() < 5 and result not in closed,
    may_raise=[OverflowError],
)
def roll_forward(day: date, closed: set[date]) -> date:
    while day.weekday() >= 5 or day in closed:
        day += timedelta(days=1)
    return day


@lean_verified(
    requires=lambda start, end: start <= end,
    ensures=lambda start, end, result: len(result) == (end - start).days + 1 and all(start <= d <= end for d in result),
)
def every_day(start: date, end: date) -> list[date]:
    return [start + timedelta(days=offset) for offset in range((end - start).days + 1)]


@lean_verified(
    requires=lambda first, count: 0 <= count <= 52 and first.year < 9000,
    ensures=lambda first, count, result: len(result) == count and all(d.weekday() == first.weekday() for d in result),
)
def weekly(first: date, count: int) -> list[date]:
    days, day = [], first
    for _ in range(count):
        days.append(day)
        day += timedelta(weeks=1)
    return days


@lean_verified(
    ensures=lambda dues, today, result: (
        all(due < today for due in dues)
        if result is None
        else all(due < today or today <= result <= due for due in dues)
    )
)
def next_due(dues: list[date], today: date) -> date | None:
    coming = [due for due in dues if due >= today]
    return min(coming) if coming else None


@dataclass(frozen=True)
class Stay:
    arrives: date
    leaves: date

    def __post_init__(self) -> None:
        if self.leaves <= self.arrives:
            raise ValueError(f"{self.leaves} is not after {self.arrives.isoformat()}")

    @lean_verified(equals=lambda self, other: max(self.arrives, other.arrives) < min(self.leaves, other.leaves))
    def overlaps(self, other: "Stay") -> bool:
        return self.arrives < other.leaves and other.arrives < self.leaves


@lean_verified(ensures=lambda stays, result: result >= len(stays))
def nights(stays: list[Stay]) -> int:
    return sum((stay.leaves - stay.arrives).days for stay in stays)


@dataclass
class Sessions:
    lifetime: timedelta
    seen: dict[str, datetime] = field(default_factory=dict)

    @lean_verified(
        ensures=lambda self, user, now, result, after: (
            after.self.seen[user] == now and result == (user in self.seen and now - self.seen[user] < self.lifetime)
        )
    )
    def touch(self, user: str, now: datetime) -> bool:
        last = self.seen.get(user)
        self.seen[user] = now
        return last is not None and now - last < self.lifetime


@lean_verified(
    ensures=lambda moment, result: result.minute % 15 == 0 and timedelta() <= moment - result < timedelta(minutes=15)
)
def quarter_hour(moment: datetime) -> datetime:
    return moment.replace(minute=moment.minute // 15 * 15, second=0, microsecond=0)


@lean_verified(ensures=lambda moment, result: not result or 9 <= moment.hour <= 17)
def is_open(moment: datetime) -> bool:
    return moment.weekday() < 5 and OPENS <= moment.time() < CLOSES


@lean_verified(
    requires=lambda start, end: start <= end,
    ensures=lambda start, end, result: timedelta(hours=result - 1) < end - start <= timedelta(hours=result),
)
def billed_hours(start: datetime, end: datetime) -> int:
    hours, rest = divmod(end - start, timedelta(hours=1))
    return hours + 1 if rest else hours


@lean_verified(
    requires=lambda now: now.year < 9999,
    ensures=lambda now, at, result: result.time() == at and timedelta() < result - now <= timedelta(days=1),
)
def next_run(now: datetime, at: time) -> datetime:
    run = datetime.combine(now.date(), at)
    return run if run > now else run + timedelta(days=1)


@lean_verified(
    requires=lambda moment: 1 < moment.year < 9999,
    ensures=lambda moment, result: result.utcoffset() == timedelta() and (moment.tzinfo is None or result == moment),
)
def in_utc(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        return moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC)


@lean_verified(
    requires=lambda moment: 1 < moment.year < 9999,
    raises={ValueError: lambda moment: moment.tzinfo is None},
    ensures=lambda moment, result: abs((result - moment.date()).days) <= 2,
)
def trading_day(moment: datetime) -> date:
    if moment.tzinfo is None:
        raise ValueError("which zone is meant?")
    return moment.astimezone(INDIA).date()
