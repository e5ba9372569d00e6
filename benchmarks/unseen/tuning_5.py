"""Thirty model-written functions with true contracts, written without sight of the prover."""

from pytest_code2lean import lean_verified

# Money


@lean_verified(
    raises={ValueError: lambda people: people <= 0},
    ensures=[
        lambda people, result: len(result) == people,
        lambda cents, result: sum(result) == cents,
        lambda result: all(a - b <= 1 for a in result for b in result),
        lambda result: result == sorted(result, reverse=True),
    ],
)
def split_bill(cents: int, people: int) -> list[int]:
    """Split an amount as evenly as possible, giving the odd cents to the first people."""
    if people <= 0:
        raise ValueError("need at least one person")
    share, extra = divmod(cents, people)
    shares = []
    for i in range(people):
        shares.append(share + 1 if i < extra else share)
    return shares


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


@lean_verified(
    requires=lambda payment, invoices: payment >= 0 and all(due >= 0 for due in invoices),
    equals=lambda payment, invoices: (
        [min(due, max(0, sum(invoices[: i + 1]) - payment)) for i, due in enumerate(invoices)],
        max(0, payment - sum(invoices)),
    ),
)
def apply_payment(payment: int, invoices: list[int]) -> tuple[list[int], int]:
    """Pay invoices oldest first and return what each still owes, with the unused credit."""
    outstanding = []
    credit = payment
    for due in invoices:
        paid = min(due, credit)
        outstanding.append(due - paid)
        credit -= paid
    return outstanding, credit


@lean_verified(
    raises={ValueError: lambda cart, prices: any(sku not in prices for sku, _ in cart)},
    equals=lambda cart, prices: sum(prices.get(sku, 0) * quantity for sku, quantity in cart),
)
def cart_total(cart: list[tuple[str, int]], prices: dict[str, int]) -> int:
    """Price a cart of (SKU, quantity) lines, rejecting unknown products."""
    total = 0
    for sku, quantity in cart:
        if sku not in prices:
            raise ValueError(f"unknown product: {sku}")
        total += prices[sku] * quantity
    return total


@lean_verified(
    ensures=[
        lambda entries, result: set(result) == {account for account, _ in entries},
        lambda entries, result: all(
            balance == sum(cents for name, cents in entries if name == account) for account, balance in result.items()
        ),
    ],
)
def account_balances(entries: list[tuple[str, int]]) -> dict[str, int]:
    """Total a ledger of (account, cents) entries per account."""
    balances: dict[str, int] = {}
    for account, cents in entries:
        balances[account] = balances.get(account, 0) + cents
    return balances


# Dates


@lean_verified(
    requires=lambda start, end: start <= end,
    equals=lambda start, end: (
        365 * (end - start)
        + ((end - 1) // 4 - (start - 1) // 4)
        - ((end - 1) // 100 - (start - 1) // 100)
        + ((end - 1) // 400 - (start - 1) // 400)
    ),
)
def days_between_years(start: int, end: int) -> int:
    """Count the days from 1 January of one Gregorian year to 1 January of another."""
    days = 0
    for year in range(start, end):
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        days += 366 if leap else 365
    return days


@lean_verified(
    requires=lambda month: 1 <= month <= 12,
    ensures=[
        lambda result: 1 <= result[1] <= 12,
        lambda year, month, months, result: 12 * (result[0] - year) + (result[1] - month) == months,
    ],
)
def add_months(year: int, month: int, months: int) -> tuple[int, int]:
    """Move a (year, month) pair forwards or backwards by a number of months."""
    month += months
    while month > 12:
        month -= 12
        year += 1
    while month < 1:
        month += 12
        year -= 1
    return year, month


@lean_verified(
    equals=lambda first, last, holidays: len(
        [day for day in range(first, last + 1) if day % 7 < 5 and day not in holidays]
    ),
)
def working_days(first: int, last: int, holidays: set[int]) -> int:
    """Count the working days in an inclusive range of day numbers, where day 0 is a Monday."""
    count = 0
    day = first
    while day <= last:
        if day % 7 == 5:
            day += 2
            continue
        if day % 7 != 6 and day not in holidays:
            count += 1
        day += 1
    return count


@lean_verified(
    raises={ValueError: lambda born, today: today < born},
    ensures=lambda born, today, result: (
        (born[0] + result, born[1], born[2]) <= today < (born[0] + result + 1, born[1], born[2])
    ),
)
def age_on(born: tuple[int, int, int], today: tuple[int, int, int]) -> int:
    """Return the age in completed years, given two (year, month, day) dates."""
    if today < born:
        raise ValueError("birth date is in the future")
    age = today[0] - born[0]
    if (today[1], today[2]) < (born[1], born[2]):
        age -= 1
    return age


# Paging


@lean_verified(
    raises={ValueError: lambda size: size < 1},
    ensures=[
        lambda rows, result: [row for page in result for row in page] == rows,
        lambda size, result: all(len(page) == size for page in result[:-1]),
        lambda size, result: all(1 <= len(page) <= size for page in result),
    ],
)
def paginate(rows: list[str], size: int) -> list[list[str]]:
    """Cut rows into pages of a fixed size, of which only the last may be short."""
    if size < 1:
        raise ValueError("page size must be positive")
    pages = []
    for start in range(0, len(rows), size):
        pages.append(rows[start : start + size])
    return pages


@lean_verified(
    requires=[lambda total: total >= 0, lambda page, per_page: page >= 1 and per_page >= 1],
    equals=lambda total, page, per_page: (
        f"{(page - 1) * per_page + 1}-{min(page * per_page, total)} of {total}"
        if (page - 1) * per_page < total
        else "No results"
    ),
)
def page_caption(total: int, page: int, per_page: int) -> str:
    """Describe the rows shown on a page, as in '21-40 of 53'."""
    page_count = (total + per_page - 1) // per_page
    if page > page_count:
        return "No results"
    offset = (page - 1) * per_page
    last = total if page == page_count else offset + per_page
    return f"{offset + 1}-{last} of {total}"


@lean_verified(
    requires=lambda limit: limit >= 1,
    ensures=[
        lambda ids, after, limit, result: result[0] == [i for i in ids if after is None or i > after][:limit],
        lambda ids, after, limit, result: result[1] == (sum(1 for i in ids if after is None or i > after) > limit),
    ],
)
def page_after_cursor(ids: list[int], after: int | None, limit: int) -> tuple[list[int], bool]:
    """Return the next page of ids beyond a cursor, and whether more remain."""
    page: list[int] = []
    for row_id in ids:
        if after is not None and row_id <= after:
            continue
        if len(page) == limit:
            return page, True
        page.append(row_id)
    return page, False


@lean_verified(
    requires=[lambda current, last: 1 <= current <= last, lambda radius: radius >= 0],
    equals=lambda current, last, radius: [
        page for page in range(1, last + 1) if page in (1, last) or abs(page - current) <= radius
    ],
)
def pager_links(current: int, last: int, radius: int) -> list[int]:
    """List the page numbers a pager shows: the first, the last and those near the current page."""
    links = [1]
    for page in range(max(2, current - radius), min(last - 1, current + radius) + 1):
        links.append(page)
    if last > 1:
        links.append(last)
    return links


# Parsing


@lean_verified(
    equals=lambda text: int(text) if text.isascii() and text.isdigit() and 1 <= int(text) <= 65535 else None,
    requires=lambda text: len(text) <= 255,
)
def parse_port(text: str) -> int | None:
    """Read a TCP port number written in ASCII digits, or return None if it is not one."""
    port = 0
    for char in text:
        if not "0" <= char <= "9":
            return None
        port = port * 10 + ord(char) - ord("0")
        if port > 65535:
            return None
    return port if port > 0 else None


@lean_verified(
    raises={ValueError: lambda line: ":" not in line or line.startswith(":")},
    equals=lambda line: (line.split(":")[0].lower(), ":".join(line.split(":")[1:]).strip()),
)
def parse_header(line: str) -> tuple[str, str]:
    """Split a 'Name: value' header line into its lower-cased name and trimmed value."""
    name, colon, value = line.partition(":")
    if not colon or not name:
        raise ValueError("malformed header")
    return name.lower(), value.strip()


@lean_verified(
    ensures=[
        lambda line, result: line.startswith(result),
        lambda result: all(result[:i].count('"') % 2 == 1 for i in range(len(result)) if result[i] == "#"),
        lambda line, result: result == line or (line.startswith(result + "#") and result.count('"') % 2 == 0),
    ],
)
def strip_comment(line: str) -> str:
    """Drop a trailing '#' comment from a config line, leaving any '#' inside double quotes alone."""
    quoted = False
    for i, char in enumerate(line):
        if char == '"':
            quoted = not quoted
        elif char == "#" and not quoted:
            return line[:i]
    return line


@lean_verified(
    equals=lambda text: (
        text.count("(") == text.count(")")
        and all(text[:i].count("(") >= text[:i].count(")") for i in range(len(text) + 1))
    ),
)
def parentheses_balanced(text: str) -> bool:
    """Tell whether every parenthesis in a formula is properly matched."""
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
    equals=lambda argv: (
        {arg[2:] for i, arg in enumerate(argv) if arg.startswith("--") and "--" not in argv[: i + 1]},
        [arg for i, arg in enumerate(argv) if not arg.startswith("--") or "--" in argv[:i]],
    ),
)
def parse_arguments(argv: list[str]) -> tuple[set[str], list[str]]:
    """Separate '--flag' options from operands, treating everything after a bare '--' as an operand."""
    flags: set[str] = set()
    operands: list[str] = []
    options_ended = False
    for arg in argv:
        if options_ended or not arg.startswith("--"):
            operands.append(arg)
        elif arg == "--":
            options_ended = True
        else:
            flags.add(arg[2:])
    return flags, operands


# Intervals


@lean_verified(
    equals=lambda shift, window: sum(1 for minute in range(shift[0], shift[1]) if window[0] <= minute < window[1]),
)
def overlap_minutes(shift: tuple[int, int], window: tuple[int, int]) -> int:
    """Count the minutes of a shift that fall inside a window, both half-open."""
    start = max(shift[0], window[0])
    end = min(shift[1], window[1])
    return max(0, end - start)


@lean_verified(
    requires=lambda spans: all(start < end for start, end in spans),
    ensures=[
        lambda result: all(start < end for start, end in result),
        lambda result: all(a[1] < b[0] for a, b in zip(result, result[1:])),
        lambda spans, result: (
            {t for start, end in result for t in range(start, end)}
            == {t for start, end in spans for t in range(start, end)}
        ),
    ],
)
def merge_busy_times(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Merge overlapping or touching half-open spans into a sorted list of separate ones."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


@lean_verified(
    requires=[
        lambda length: length > 0,
        lambda bookings: all(start < end for start, end in bookings),
        lambda bookings: all(bookings[i][0] <= bookings[i + 1][0] for i in range(len(bookings) - 1)),
    ],
    ensures=[
        lambda earliest, result: result >= earliest,
        lambda bookings, length, result: all(end <= result or result + length <= start for start, end in bookings),
        lambda bookings, earliest, length, result: all(
            any(t < end and start < t + length for start, end in bookings) for t in range(earliest, result)
        ),
    ],
)
def first_free_slot(bookings: list[tuple[int, int]], earliest: int, length: int) -> int:
    """Find the first time at which a meeting fits around bookings sorted by start."""
    candidate = earliest
    for start, end in bookings:
        if candidate + length <= start:
            break
        candidate = max(candidate, end)
    return candidate


@lean_verified(
    equals=lambda stays, nights: [sum(1 for arrive, leave in stays if arrive <= n < leave) for n in range(nights)],
)
def nightly_occupancy(stays: list[tuple[int, int]], nights: int) -> list[int]:
    """Count the rooms taken on each night of a season, given (arrival, departure) day numbers."""
    rooms = [0] * nights
    for arrive, leave in stays:
        for night in range(max(arrive, 0), min(leave, nights)):
            rooms[night] += 1
    return rooms


# Searching


@lean_verified(
    requires=lambda thresholds: thresholds == sorted(thresholds),
    equals=lambda thresholds, points: sum(1 for threshold in thresholds if threshold <= points),
)
def loyalty_tier(thresholds: list[int], points: int) -> int:
    """Find by bisection how many of the ascending tier thresholds a customer has reached."""
    low, high = 0, len(thresholds)
    while low < high:
        middle = (low + high) // 2
        if points < thresholds[middle]:
            high = middle
        else:
            low = middle + 1
    return low


@lean_verified(
    equals=lambda mounts, path: max((mount for mount in mounts if path.startswith(mount)), key=len, default=None),
)
def match_route(mounts: list[str], path: str) -> str | None:
    """Pick the longest mount point that is a prefix of the request path."""
    best: str | None = None
    for mount in mounts:
        if path.startswith(mount) and (best is None or len(mount) > len(best)):
            best = mount
    return best


@lean_verified(
    equals=lambda emails: min((i for i in range(len(emails)) if emails[i] in emails[:i]), default=-1),
)
def first_duplicate_row(emails: list[str]) -> int:
    """Return the index of the first address that repeats an earlier one, or -1."""
    seen: set[str] = set()
    for row, email in enumerate(emails):
        if email in seen:
            return row
        seen.add(email)
    return -1


@lean_verified(
    requires=lambda hits, width: 1 <= width <= len(hits),
    ensures=[
        lambda hits, width, result: 0 <= result <= len(hits) - width,
        lambda hits, width, result: all(
            sum(hits[i : i + width]) <= sum(hits[result : result + width]) for i in range(len(hits) - width + 1)
        ),
        lambda hits, width, result: all(
            sum(hits[i : i + width]) < sum(hits[result : result + width]) for i in range(result)
        ),
    ],
)
def busiest_window(hits: list[int], width: int) -> int:
    """Find where the earliest run of consecutive buckets with the most traffic starts."""
    current = sum(hits[:width])
    best, best_start = current, 0
    for i in range(width, len(hits)):
        current += hits[i] - hits[i - width]
        if current > best:
            best, best_start = current, i - width + 1
    return best_start


# Checksums


@lean_verified(
    requires=lambda digits: all(0 <= digit <= 9 for digit in digits),
    equals=lambda digits: (
        len(digits) >= 2
        and sum(d if i % 2 == 0 else 2 * d // 10 + 2 * d % 10 for i, d in enumerate(digits[::-1])) % 10 == 0
    ),
)
def luhn_valid(digits: list[int]) -> bool:
    """Check a card number with the Luhn algorithm."""
    total = 0
    double = False
    for digit in reversed(digits):
        if double:
            digit *= 2
            if digit > 9:
                digit -= 9
        total += digit
        double = not double
    return len(digits) >= 2 and total % 10 == 0


@lean_verified(
    requires=lambda code: all(char in "0123456789" for char in code),
    raises={ValueError: lambda code: len(code) != 12},
    ensures=[
        lambda result: 0 <= result <= 9,
        lambda code, result: (sum(int(c) for c in code[::2]) + 3 * sum(int(c) for c in code[1::2]) + result) % 10 == 0,
    ],
)
def ean13_check_digit(code: str) -> int:
    """Compute the digit that completes a 12-digit EAN-13 barcode."""
    if len(code) != 12:
        raise ValueError("expected 12 digits")
    total = 0
    for position, char in enumerate(code):
        total += int(char) * (3 if position % 2 else 1)
    return (10 - total % 10) % 10


@lean_verified(
    equals=lambda data: (
        (len(data) + sum((len(data) - i) * byte for i, byte in enumerate(data))) % 65521 * 65536
        + (1 + sum(data)) % 65521
    ),
)
def adler32(data: bytes) -> int:
    """Compute the Adler-32 checksum of a buffer."""
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return (high << 16) | low


@lean_verified(
    ensures=[
        lambda payload, result: len(result) == len(payload) + 1,
        lambda payload, result: result[:-1] == payload,
        lambda result: sum(result) % 256 == 0,
    ],
)
def append_checksum(payload: bytes) -> bytes:
    """Append the byte that makes a record sum to zero modulo 256, as Intel HEX does."""
    total = 0
    for byte in payload:
        total = (total + byte) & 0xFF
    return payload + bytes([-total & 0xFF])
