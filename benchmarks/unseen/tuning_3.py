"""Thirty model-written functions with true contracts, written without sight of the prover."""

from pytest_code2lean import lean_verified

# Money


@lean_verified(equals=lambda items, shipping: sum(price * qty for price, qty in items) + (shipping if items else 0))
def order_total(items: list[tuple[int, int]], shipping: int) -> int:
    """Total (price, quantity) lines in cents; an empty order pays no shipping."""
    if not items:
        return 0
    total = shipping
    for price, qty in items:
        total += price * qty
    return total


@lean_verified(
    raises={ValueError: lambda people: people <= 0},
    ensures=[
        lambda people, result: len(result) == people,
        lambda cents, result: sum(result) == cents,
        lambda result: max(result) - min(result) <= 1,
        lambda result: result == sorted(result, reverse=True),
    ],
)
def split_bill(cents: int, people: int) -> list[int]:
    """Split a bill as evenly as possible, with the larger shares first."""
    if people <= 0:
        raise ValueError("need at least one person")
    base, extra = divmod(cents, people)
    shares = []
    for i in range(people):
        shares.append(base + 1 if i < extra else base)
    return shares


@lean_verified(
    requires=lambda cents, rate_bp: cents >= 0 and rate_bp >= 0,
    ensures=lambda cents, rate_bp, result: -5000 < result * 10000 - cents * rate_bp <= 5000,
)
def sales_tax(cents: int, rate_bp: int) -> int:
    """Return the tax at a rate in basis points, rounded half up to a cent."""
    tax, remainder = divmod(cents * rate_bp, 10000)
    if remainder >= 5000:
        tax += 1
    return tax


@lean_verified(equals=lambda opening, moves: min(opening + sum(moves[:i]) for i in range(len(moves) + 1)))
def lowest_balance(opening: int, moves: list[int]) -> int:
    """Return the lowest balance an account reaches, counting the opening one."""
    balance = lowest = opening
    for amount in moves:
        balance += amount
        if balance < lowest:
            lowest = balance
    return lowest


@lean_verified(
    equals=lambda expenses: {name: sum(c for other, c in expenses if other == name) for name, _ in expenses},
)
def spend_by_category(expenses: list[tuple[str, int]]) -> dict[str, int]:
    """Add up (category, cents) expenses per category."""
    totals: dict[str, int] = {}
    for category, cents in expenses:
        totals[category] = totals.get(category, 0) + cents
    return totals


# Dates


@lean_verified(
    raises={ValueError: lambda month: not 1 <= month <= 12},
    equals=lambda year, month: (
        [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
        + (1 if month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 0)
    ),
)
def days_in_month(year: int, month: int) -> int:
    """Return the length of a Gregorian month."""
    if month < 1 or month > 12:
        raise ValueError("month out of range")
    if month == 2:
        if year % 100 == 0:
            return 29 if year % 400 == 0 else 28
        return 29 if year % 4 == 0 else 28
    return 30 if month in (4, 6, 9, 11) else 31


@lean_verified(equals=lambda start, end, holidays: sum(1 for d in range(start, end) if d % 7 < 5 and d not in holidays))
def count_working_days(start: int, end: int, holidays: set[int]) -> int:
    """Count working days from start up to but excluding end, where day 0 is a Monday."""
    count = 0
    day = start
    while day < end:
        if day % 7 not in (5, 6) and day not in holidays:
            count += 1
        day += 1
    return count


@lean_verified(
    requires=lambda ordinal: 1 <= ordinal <= 365,
    ensures=[
        lambda result: 1 <= result[0] <= 12,
        lambda result: 1 <= result[1] <= [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][result[0] - 1],
        lambda ordinal, result: (
            sum([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][: result[0] - 1]) + result[1] == ordinal
        ),
    ],
)
def month_and_day(ordinal: int) -> tuple[int, int]:
    """Convert a day of a common year to (month, day)."""
    lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    month, day = 1, ordinal
    while day > lengths[month - 1]:
        day -= lengths[month - 1]
        month += 1
    return month, day


@lean_verified(
    ensures=[
        lambda result: result >= 0,
        lambda active_days, today, result: all(today - i in active_days for i in range(result)),
        lambda active_days, today, result: today - result not in active_days,
    ],
)
def current_streak(active_days: set[int], today: int) -> int:
    """Count the consecutive active days that end today."""
    streak = 0
    while today - streak in active_days:
        streak += 1
    return streak


# Paging


@lean_verified(
    raises={ValueError: lambda per_page: per_page <= 0},
    requires=lambda total: total >= 0,
    ensures=lambda total, per_page, result: (result - 1) * per_page < total <= result * per_page,
)
def page_count(total: int, per_page: int) -> int:
    """Return how many pages it takes to show every row."""
    if per_page <= 0:
        raise ValueError("per_page must be positive")
    pages = total // per_page
    if total % per_page:
        pages += 1
    return pages


@lean_verified(
    requires=lambda size: size > 0,
    equals=lambda rows, size: [rows[i : i + size] for i in range(0, len(rows), size)],
)
def paginate(rows: list[str], size: int) -> list[list[str]]:
    """Cut rows into pages of the given size; the last page may be short."""
    pages: list[list[str]] = []
    page: list[str] = []
    for row in rows:
        page.append(row)
        if len(page) == size:
            pages.append(page)
            page = []
    if page:
        pages.append(page)
    return pages


@lean_verified(
    requires=lambda limit: limit >= 0,
    equals=lambda ids, cursor, limit: [i for i in ids if cursor is None or i > cursor][:limit],
)
def page_after_cursor(ids: list[int], cursor: int | None, limit: int) -> list[int]:
    """Return up to limit ids above the cursor, or the first ids when there is no cursor."""
    page: list[int] = []
    for row_id in ids:
        if len(page) >= limit:
            break
        if cursor is not None and row_id <= cursor:
            continue
        page.append(row_id)
    return page


@lean_verified(equals=lambda current, last, radius: [p for p in range(1, last + 1) if abs(p - current) <= radius])
def nearby_pages(current: int, last: int, radius: int) -> list[int]:
    """List the page links to show around the current page."""
    first_shown = max(1, current - radius)
    last_shown = min(last, current + radius)
    return list(range(first_shown, last_shown + 1))


# Parsing


@lean_verified(
    equals=lambda text: (
        int(text) if 1 <= len(text) <= 5 and all(c in "0123456789" for c in text) and int(text) <= 65535 else None
    ),
)
def parse_port(text: str) -> int | None:
    """Parse a port number of up to five digits, or return None."""
    if not text or len(text) > 5:
        return None
    port = 0
    for ch in text:
        if not "0" <= ch <= "9":
            return None
        port = port * 10 + ord(ch) - ord("0")
    return port if port <= 65535 else None


@lean_verified(
    raises={ValueError: lambda line: "=" not in line},
    ensures=[lambda line, result: result[0] + "=" + result[1] == line, lambda result: "=" not in result[0]],
)
def split_setting(line: str) -> tuple[str, str]:
    """Split a key=value line at its first equals sign."""
    position = line.find("=")
    if position < 0:
        raise ValueError("expected key=value")
    return line[:position], line[position + 1 :]


@lean_verified(
    equals=lambda text: (
        text.count("(") == text.count(")") and all(text[:i].count("(") >= text[:i].count(")") for i in range(len(text)))
    ),
)
def parens_balanced(text: str) -> bool:
    """Check that the parentheses in a formula pair up."""
    depth = 0
    for ch in text:
        if ch == "(":
            depth += 1
        elif ch == ")":
            if depth == 0:
                return False
            depth -= 1
    return depth == 0


@lean_verified(equals=lambda path: [part for part in path.split("/") if part])
def path_segments(path: str) -> list[str]:
    """Return the non-empty segments of a URL path."""
    segments = []
    current = ""
    for ch in path:
        if ch != "/":
            current += ch
        elif current:
            segments.append(current)
            current = ""
    if current:
        segments.append(current)
    return segments


@lean_verified(equals=lambda line: len(line) - len(line.lstrip(" ")))
def indent_width(line: str) -> int:
    """Count the spaces at the start of a line."""
    width = 0
    while width < len(line) and line[width] == " ":
        width += 1
    return width


# Intervals


@lean_verified(equals=lambda a, b: sum(1 for t in range(a[0], a[1]) if b[0] <= t < b[1]))
def overlap_minutes(a: tuple[int, int], b: tuple[int, int]) -> int:
    """Return the minutes that two half-open time ranges share."""
    start = max(a[0], b[0])
    end = min(a[1], b[1])
    return end - start if end > start else 0


@lean_verified(equals=lambda bookings, start, end: all(e <= start or end <= s for s, e in bookings))
def room_is_free(bookings: list[tuple[int, int]], start: int, end: int) -> bool:
    """Check that a requested slot clashes with no booking."""
    for booked_from, booked_to in bookings:
        if booked_from < end and start < booked_to:
            return False
    return True


@lean_verified(
    requires=[
        lambda sessions: all(0 <= s <= e for s, e in sessions),
        lambda sessions: all(sessions[i][0] <= sessions[i + 1][0] for i in range(len(sessions) - 1)),
    ],
    equals=lambda sessions: len({t for s, e in sessions for t in range(s, e)}),
)
def seconds_watched(sessions: list[tuple[int, int]]) -> int:
    """Count the distinct seconds of a video covered by half-open ranges sorted by start."""
    total = 0
    reached = 0
    for start, end in sessions:
        if end > reached:
            total += end - max(start, reached)
            reached = end
    return total


@lean_verified(
    requires=lambda shifts: all(shifts[i][1] <= shifts[i + 1][0] for i in range(len(shifts) - 1)),
    equals=lambda shifts: [(a[1], b[0]) for a, b in zip(shifts, shifts[1:]) if a[1] < b[0]],
)
def rota_gaps(shifts: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """List the unstaffed periods between consecutive shifts."""
    gaps = []
    previous_end: int | None = None
    for start, end in shifts:
        if previous_end is not None and start > previous_end:
            gaps.append((previous_end, start))
        previous_end = end
    return gaps


# Searching


@lean_verified(
    requires=lambda timestamps: timestamps == sorted(timestamps),
    equals=lambda timestamps, cutoff: sum(1 for t in timestamps if t < cutoff),
)
def count_expired(timestamps: list[int], cutoff: int) -> int:
    """Count the sorted timestamps before the cutoff by binary search."""
    lo, hi = 0, len(timestamps)
    while lo < hi:
        mid = (lo + hi) // 2
        if timestamps[mid] < cutoff:
            lo = mid + 1
        else:
            hi = mid
    return lo


@lean_verified(equals=lambda emails: min((i for i in range(len(emails)) if emails[i] in emails[:i]), default=None))
def first_duplicate_row(emails: list[str]) -> int | None:
    """Return the index of the first address that repeats an earlier one."""
    seen: set[str] = set()
    for row, email in enumerate(emails):
        if email in seen:
            return row
        seen.add(email)
    return None


@lean_verified(
    raises={ValueError: lambda quotes: len(quotes) == 0},
    equals=lambda quotes: quotes.index(min(quotes)),
)
def cheapest_quote(quotes: list[int]) -> int:
    """Return the index of the lowest quote, preferring the earliest."""
    if not quotes:
        raise ValueError("no quotes")
    best = 0
    for i in range(1, len(quotes)):
        if quotes[i] < quotes[best]:
            best = i
    return best


@lean_verified(equals=lambda routes, path: max((r for r in routes if path.startswith(r)), key=len, default=None))
def match_route(routes: list[str], path: str) -> str | None:
    """Return the longest route that is a prefix of the path."""
    best: str | None = None
    for route in routes:
        if path.startswith(route) and (best is None or len(route) > len(best)):
            best = route
    return best


# Checksums


@lean_verified(ensures=[lambda result: 0 <= result < 256, lambda record, result: (sum(record) + result) % 256 == 0])
def hex_record_checksum(record: bytes) -> int:
    """Return the byte that makes an Intel HEX record sum to zero."""
    total = 0
    for byte in record:
        total = (total + byte) & 0xFF
    return (256 - total) & 0xFF


@lean_verified(
    requires=lambda digits: all(0 <= d <= 9 for d in digits),
    equals=lambda digits: (
        (sum(digits[::-1][::2]) + sum(2 * d // 10 + 2 * d % 10 for d in digits[::-1][1::2])) % 10 == 0
    ),
)
def luhn_valid(digits: list[int]) -> bool:
    """Check the digits of a card number with the Luhn formula."""
    total = 0
    double = False
    for digit in reversed(digits):
        if double:
            digit *= 2
            if digit > 9:
                digit -= 9
        total += digit
        double = not double
    return total % 10 == 0


@lean_verified(
    requires=lambda code: len(code) == 12 and all(c in "0123456789" for c in code),
    ensures=[
        lambda result: 0 <= result <= 9,
        lambda code, result: (sum(int(c) for c in code[::2]) + 3 * sum(int(c) for c in code[1::2]) + result) % 10 == 0,
    ],
)
def ean13_check_digit(code: str) -> int:
    """Return the digit that completes a twelve-digit EAN barcode."""
    total = 0
    for position, ch in enumerate(code):
        weight = 3 if position % 2 else 1
        total += weight * int(ch)
    return (10 - total % 10) % 10


@lean_verified(equals=lambda data: sum(sum(data[: i + 1]) for i in range(len(data))) % 255 * 256 + sum(data) % 255)
def fletcher16(data: bytes) -> int:
    """Return the Fletcher-16 checksum of the data."""
    low = high = 0
    for byte in data:
        low = (low + byte) % 255
        high = (high + low) % 255
    return (high << 8) | low
