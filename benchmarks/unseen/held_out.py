"""Thirty model-written functions with true contracts, written without sight of the prover."""

from pytest_code2lean import lean_verified

# Money


@lean_verified(
    ensures=[
        lambda total, count, result: len(result) == count and sum(result) == total,
        lambda result: all(result[i] >= result[i + 1] for i in range(len(result) - 1)),
        lambda result: len(result) > 0 and result[0] - result[-1] <= 1,
    ],
    raises={ValueError: lambda count: count < 1},
)
def installment_plan(total: int, count: int) -> list[int]:
    """Split a total in cents into near-equal installments, the larger ones first."""
    if count < 1:
        raise ValueError("at least one installment is needed")
    base, extra = divmod(total, count)
    plan = []
    for number in range(count):
        plan.append(base + 1 if number < extra else base)
    return plan


@lean_verified(
    requires=[lambda invoices: all(due >= 0 for due in invoices), lambda payment: payment >= 0],
    equals=lambda invoices, payment: [
        min(invoices[i], max(0, sum(invoices[: i + 1]) - payment)) for i in range(len(invoices))
    ],
)
def apply_payment(invoices: list[int], payment: int) -> list[int]:
    """Return what is still due on each invoice after a payment settles the oldest first."""
    still_due = []
    for due in invoices:
        paid = min(due, payment)
        payment -= paid
        still_due.append(due - paid)
    return still_due


@lean_verified(
    equals=lambda opening, movements, fee: (
        fee * sum(1 for i in range(len(movements)) if movements[i] < 0 and opening + sum(movements[: i + 1]) < 0)
    ),
)
def overdraft_fees(opening: int, movements: list[int], fee: int) -> int:
    """Total the fees, billed separately, for debits that leave the account overdrawn."""
    balance = opening
    fees = 0
    for amount in movements:
        balance += amount
        if amount < 0 and balance < 0:
            fees += fee
    return fees


@lean_verified(
    ensures=[
        lambda expenses, result: set(result) == {category for category, _ in expenses},
        lambda expenses, result: all(
            total == sum(cents for category, cents in expenses if category == name) for name, total in result.items()
        ),
    ],
)
def spend_by_category(expenses: list[tuple[str, int]]) -> dict[str, int]:
    """Add up expenses in cents for each category."""
    totals: dict[str, int] = {}
    for category, cents in expenses:
        totals[category] = totals.get(category, 0) + cents
    return totals


@lean_verified(
    requires=lambda step: step > 0,
    ensures=[
        lambda step, result: result % step == 0,
        lambda cents, step, result: -step < 2 * (result - cents) <= step,
    ],
)
def round_for_cash(cents: int, step: int) -> int:
    """Round an amount to the nearest multiple of the smallest coin, with ties going up."""
    remainder = cents % step
    if remainder * 2 >= step:
        return cents + step - remainder
    return cents - remainder


# Dates


@lean_verified(
    requires=lambda weekday, days: 0 <= weekday <= 6 and days >= 0,
    equals=lambda weekday, days: (weekday + days) // 7 * 5 + min((weekday + days) % 7, 5) - min(weekday, 5),
)
def count_working_days(weekday: int, days: int) -> int:
    """Count the working days in a run of days that starts on the given weekday (Monday is 0)."""
    count = 0
    for _ in range(days):
        if weekday < 5:
            count += 1
        weekday = (weekday + 1) % 7
    return count


@lean_verified(
    ensures=[
        lambda result: 1 <= result[0] <= 12,
        lambda ordinal, leap, result: (
            sum([31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][: result[0] - 1]) + result[1]
            == ordinal
        ),
        lambda leap, result: (
            1 <= result[1] <= ((29 if leap else 28) if result[0] == 2 else 30 if result[0] in (4, 6, 9, 11) else 31)
        ),
    ],
    raises={ValueError: lambda ordinal, leap: ordinal < 1 or ordinal > (366 if leap else 365)},
)
def month_and_day(ordinal: int, leap: bool) -> tuple[int, int]:
    """Convert a day of the year to a month and a day of the month."""
    lengths = [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if not 1 <= ordinal <= sum(lengths):
        raise ValueError(f"day {ordinal} is outside the year")
    month = 1
    while ordinal > lengths[month - 1]:
        ordinal -= lengths[month - 1]
        month += 1
    return month, ordinal


@lean_verified(
    ensures=[
        lambda day, holidays, result: result >= day and result % 7 < 5 and result not in holidays,
        lambda day, holidays, result: all(d % 7 >= 5 or d in holidays for d in range(day, result)),
    ],
)
def roll_to_business_day(day: int, holidays: set[int]) -> int:
    """Move a day number (day 0 is a Monday) forward past weekends and holidays."""
    while day % 7 in (5, 6) or day in holidays:
        day += 1
    return day


@lean_verified(
    requires=lambda month: 1 <= month <= 12,
    ensures=[
        lambda result: 1 <= result[1] <= 12,
        lambda year, month, result: (result[0] - year) * 12 + result[1] - month in (1, 2, 3),
        lambda result: result[1] % 3 == 1,
    ],
)
def next_quarter_start(year: int, month: int) -> tuple[int, int]:
    """Return the year and month in which the next calendar quarter begins."""
    quarter = (month - 1) // 3 + 1
    if quarter == 4:
        return year + 1, 1
    return year, quarter * 3 + 1


# Paging


@lean_verified(
    ensures=[
        lambda items, result: [item for page in result for item in page] == items,
        lambda size, result: all(len(page) == size for page in result[:-1]),
        lambda size, result: all(1 <= len(page) <= size for page in result),
    ],
    raises={ValueError: lambda size: size <= 0},
)
def split_into_pages(items: list[str], size: int) -> list[list[str]]:
    """Split items into pages of the given size, of which only the last may be short."""
    if size <= 0:
        raise ValueError("page size must be positive")
    pages = []
    for start in range(0, len(items), size):
        pages.append(items[start : start + size])
    return pages


@lean_verified(
    requires=lambda limit: limit >= 0,
    equals=lambda ids, cursor, limit: (
        [i for i in ids if cursor is None or i > cursor][:limit],
        sum(1 for i in ids if cursor is None or i > cursor) > limit,
    ),
)
def page_after_cursor(ids: list[int], cursor: int | None, limit: int) -> tuple[list[int], bool]:
    """Return up to limit ids greater than the cursor, and whether more remain."""
    page: list[int] = []
    for row_id in ids:
        if cursor is not None and row_id <= cursor:
            continue
        if len(page) == limit:
            return page, True
        page.append(row_id)
    return page, False


@lean_verified(
    requires=[lambda sizes: all(size >= 0 for size in sizes), lambda budget: budget >= 0],
    ensures=[
        lambda sizes, result: 0 <= result <= len(sizes),
        lambda sizes, budget, result: sum(sizes[:result]) <= budget,
        lambda sizes, budget, result: result == len(sizes) or sum(sizes[: result + 1]) > budget,
    ],
)
def rows_that_fit(sizes: list[int], budget: int) -> int:
    """Count the leading rows that fit in one response of at most budget bytes."""
    used = 0
    count = 0
    while count < len(sizes) and used + sizes[count] <= budget:
        used += sizes[count]
        count += 1
    return count


@lean_verified(
    requires=[lambda current, last: 1 <= current <= last, lambda radius: radius >= 0],
    equals=lambda current, last, radius: [page for page in range(1, last + 1) if abs(page - current) <= radius],
)
def nearby_pages(current: int, last: int, radius: int) -> list[int]:
    """List the page numbers to link around the current page."""
    first_shown = max(1, current - radius)
    last_shown = min(last, current + radius)
    return list(range(first_shown, last_shown + 1))


# Parsing


@lean_verified(
    requires=lambda text: len(text) <= 32,
    equals=lambda text: (
        int(text) if text != "" and all(c in "0123456789" for c in text) and 1 <= int(text) <= 65535 else None
    ),
)
def parse_port(text: str) -> int | None:
    """Parse a TCP port number, or return None if the text is not one."""
    port = 0
    for char in text:
        if not "0" <= char <= "9":
            return None
        port = port * 10 + ord(char) - ord("0")
    if not 1 <= port <= 65535:
        return None
    return port


@lean_verified(
    ensures=[
        lambda line, result: result[0] + "=" + result[1] == line,
        lambda result: "=" not in result[0],
    ],
    raises={ValueError: lambda line: "=" not in line or line.startswith("=")},
)
def parse_assignment(line: str) -> tuple[str, str]:
    """Split a KEY=value line at its first equals sign."""
    key, separator, value = line.partition("=")
    if not separator or not key:
        raise ValueError(f"expected KEY=value, got {line!r}")
    return key, value


@lean_verified(
    equals=lambda text: (
        text.count("(") == text.count(")") and all(text[:i].count("(") >= text[:i].count(")") for i in range(len(text)))
    ),
)
def parentheses_match(text: str) -> bool:
    """Check that the parentheses in a filter expression are balanced."""
    depth = 0
    for char in text:
        if char == "(":
            depth += 1
        elif char == ")":
            if depth == 0:
                return False
            depth -= 1
    return depth == 0


@lean_verified(
    ensures=[
        lambda line, result: line.startswith(result),
        lambda line, result: result == line or (line.startswith(result + "#") and result.count('"') % 2 == 0),
        lambda result: all(result[i] != "#" or result[:i].count('"') % 2 == 1 for i in range(len(result))),
    ],
)
def strip_comment(line: str) -> str:
    """Cut a config line at the first hash sign outside double quotes."""
    quoted = False
    for position, char in enumerate(line):
        if char == '"':
            quoted = not quoted
        elif char == "#" and not quoted:
            return line[:position]
    return line


@lean_verified(
    equals=lambda header: [part.strip().lower() for part in header.split(",") if part.strip() != ""],
)
def parse_header_tokens(header: str) -> list[str]:
    """Parse a comma-separated header into lower-case tokens, skipping empty ones."""
    tokens = []
    for part in header.split(","):
        token = part.strip()
        if not token:
            continue
        tokens.append(token.lower())
    return tokens


# Intervals


@lean_verified(
    requires=[lambda bookings: all(a < b for a, b in bookings), lambda start, end: start < end],
    equals=lambda bookings, start, end: not any(max(a, start) < min(b, end) for a, b in bookings),
)
def slot_is_free(bookings: list[tuple[int, int]], start: int, end: int) -> bool:
    """Check that a half-open time slot overlaps no existing booking."""
    for booked_start, booked_end in bookings:
        if booked_start < end and start < booked_end:
            return False
    return True


@lean_verified(
    requires=[
        lambda spans: all(start <= end for start, end in spans),
        lambda spans: all(spans[i][0] <= spans[i + 1][0] for i in range(len(spans) - 1)),
    ],
    equals=lambda spans: len({minute for start, end in spans for minute in range(start, end)}),
)
def minutes_covered(spans: list[tuple[int, int]]) -> int:
    """Count the minutes covered by half-open spans sorted by start, counting overlaps once."""
    if not spans:
        return 0
    total = 0
    covered_to = spans[0][0]
    for start, end in spans:
        if end > covered_to:
            total += end - max(start, covered_to)
            covered_to = end
    return total


@lean_verified(
    equals=lambda windows: (
        (max(a for a, _ in windows), min(b for _, b in windows))
        if all(a < b for a, _ in windows for _, b in windows)
        else None
    ),
    raises={ValueError: lambda windows: len(windows) == 0},
)
def common_window(windows: list[tuple[int, int]]) -> tuple[int, int] | None:
    """Return the half-open window in which everyone is available, or None."""
    if not windows:
        raise ValueError("no availability given")
    start, end = windows[0]
    for other_start, other_end in windows[1:]:
        start = max(start, other_start)
        end = min(end, other_end)
    return (start, end) if start < end else None


@lean_verified(
    requires=lambda numbers: all(numbers[i] < numbers[i + 1] for i in range(len(numbers) - 1)),
    ensures=[
        lambda numbers, result: [n for first, last in result for n in range(first, last + 1)] == numbers,
        lambda result: all(first <= last for first, last in result),
        lambda result: all(result[i][1] + 1 < result[i + 1][0] for i in range(len(result) - 1)),
    ],
)
def collapse_to_ranges(numbers: list[int]) -> list[tuple[int, int]]:
    """Collapse increasing line numbers into inclusive ranges of consecutive lines."""
    ranges: list[tuple[int, int]] = []
    for number in numbers:
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1] = (ranges[-1][0], number)
        else:
            ranges.append((number, number))
    return ranges


# Searching


@lean_verified(
    requires=lambda timestamps: timestamps == sorted(timestamps),
    equals=lambda timestamps, moment: max((t for t in timestamps if t <= moment), default=None),
)
def latest_snapshot(timestamps: list[int], moment: int) -> int | None:
    """Find the last of the sorted timestamps that is not after the given moment."""
    low, high = 0, len(timestamps)
    while low < high:
        middle = (low + high) // 2
        if timestamps[middle] <= moment:
            low = middle + 1
        else:
            high = middle
    return timestamps[low - 1] if low > 0 else None


@lean_verified(
    equals=lambda names: next((name for i, name in enumerate(names) if name in names[:i]), None),
)
def first_repeated_column(names: list[str]) -> str | None:
    """Return the first column name that repeats an earlier one, or None."""
    seen: set[str] = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return None


@lean_verified(
    ensures=[
        lambda mounts, path, result: (result is None) == (not any(path.startswith(m) for m in mounts)),
        lambda mounts, path, result: result is None or (result in mounts and path.startswith(result)),
        lambda mounts, path, result: result is None or all(len(m) <= len(result) for m in mounts if path.startswith(m)),
    ],
)
def best_mount(mounts: list[str], path: str) -> str | None:
    """Find the longest mount prefix that a request path starts with."""
    best: str | None = None
    for mount in mounts:
        if path.startswith(mount) and (best is None or len(mount) > len(best)):
            best = mount
    return best


@lean_verified(
    equals=lambda stock, minimum: sorted(sku for sku in minimum if stock.get(sku, 0) < minimum[sku]),
)
def find_low_stock(stock: dict[str, int], minimum: dict[str, int]) -> list[str]:
    """List in order the products whose stock is below their minimum level."""
    low = []
    for sku, level in minimum.items():
        on_hand = stock.get(sku, 0)
        if on_hand < level:
            low.append(sku)
    low.sort()
    return low


# Checksums


@lean_verified(
    ensures=[
        lambda result: 0 <= result <= 255,
        lambda record, result: (sum(record) + result) % 256 == 0,
    ],
)
def hex_record_checksum(record: bytes) -> int:
    """Compute the two's-complement checksum byte of an Intel HEX record."""
    total = 0
    for byte in record:
        total = (total + byte) & 0xFF
    return -total & 0xFF


@lean_verified(
    equals=lambda data: (
        (len(data) + sum((len(data) - i) * byte for i, byte in enumerate(data))) % 65521 * 65536
        + (1 + sum(data)) % 65521
    ),
)
def adler32(data: bytes) -> int:
    """Compute the Adler-32 checksum of a payload."""
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return (high << 16) | low


@lean_verified(
    requires=lambda code: all(c in "0123456789" for c in code),
    ensures=[
        lambda result: 0 <= result <= 9,
        lambda code, result: (sum(int(c) for c in code[::2]) + 3 * sum(int(c) for c in code[1::2]) + result) % 10 == 0,
    ],
    raises={ValueError: lambda code: len(code) != 12},
)
def ean13_check_digit(code: str) -> int:
    """Compute the check digit for the first twelve digits of an EAN-13 barcode."""
    if len(code) != 12:
        raise ValueError("expected twelve digits")
    total = 0
    for position, char in enumerate(code):
        weight = 3 if position % 2 else 1
        total += weight * int(char)
    return (10 - total % 10) % 10


@lean_verified(
    requires=lambda word: word >= 0,
    equals=lambda word: bin(word).count("1") % 2,
)
def parity_bit(word: int) -> int:
    """Return the bit that gives a data word even parity."""
    parity = 0
    while word:
        parity ^= word & 1
        word >>= 1
    return parity
