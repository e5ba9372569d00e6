"""Thirty model-written functions with true contracts, written without sight of the prover."""

from pytest_code2lean import lean_verified


@lean_verified(equals=lambda expected, actual: expected == actual)
def digests_match(expected: bytes, actual: bytes) -> bool:
    """Compare two digests without stopping at the first difference."""
    if len(expected) != len(actual):
        return False
    difference = 0
    for left, right in zip(expected, actual, strict=True):
        difference |= left ^ right
    return difference == 0


@lean_verified(
    requires=lambda checksum: 0 <= checksum < 65536,
    ensures=lambda checksum, result: len(result) == 2 and result[0] + 256 * result[1] == checksum,
)
def crc_trailer(checksum: int) -> bytes:
    """A 16-bit checksum as Modbus sends it, low byte first."""
    low = checksum & 0xFF
    high = checksum >> 8
    return bytes([low, high])


@lean_verified(ensures=lambda data, result: 0 <= result < 256 and (sum(data) + result) % 256 == 0)
def intel_hex_checksum(data: bytes) -> int:
    """The byte that makes a record sum to zero."""
    total = 0
    for byte in data:
        total = (total + byte) & 0xFF
    return -total & 0xFF


@lean_verified(
    requires=lambda digits: all(0 <= d <= 9 for d in digits),
    equals=lambda digits: (
        (sum(digits[::-1][::2]) + sum(2 * d // 10 + 2 * d % 10 for d in digits[::-1][1::2])) % 10 == 0
    ),
)
def luhn_valid(digits: list[int]) -> bool:
    """Whether the digits of a card number pass the Luhn check."""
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
    requires=lambda month, count: 1 <= month <= 12 and count >= 0,
    equals=lambda year, month, count: [(year + (month - 1 + k) // 12, (month - 1 + k) % 12 + 1) for k in range(count)],
)
def billing_months(year: int, month: int, count: int) -> list[tuple[int, int]]:
    """Consecutive (year, month) pairs, beginning with the given month."""
    months = []
    for _ in range(count):
        months.append((year, month))
        month += 1
        if month > 12:
            year += 1
            month = 1
    return months


@lean_verified(
    ensures=[
        lambda day, closed, result: result >= day and result not in closed,
        lambda day, closed, result: all(d in closed for d in range(day, result)),
    ]
)
def next_open_day(day: int, closed: set[int]) -> int:
    """The first day on or after the given one when the office is not closed."""
    while day in closed:
        day += 1
    return day


@lean_verified(
    equals=lambda start, end, holidays: len([d for d in range(start, end) if d % 7 < 5 and d not in holidays])
)
def working_days(start: int, end: int, holidays: set[int]) -> int:
    """Working days in [start, end), where day 0 is a Monday."""
    count = 0
    for day in range(start, end):
        if day % 7 in (5, 6) or day in holidays:
            continue
        count += 1
    return count


@lean_verified(
    requires=lambda count: count >= 0,
    ensures=[
        lambda day, count, result: result >= day and sum(1 for d in range(day + 1, result + 1) if d % 7 < 5) == count,
        lambda day, count, result: result == day if count == 0 else result % 7 < 5,
    ],
)
def add_business_days(day: int, count: int) -> int:
    """The day that falls count weekdays later, where day 0 is a Monday."""
    while count > 0:
        day += 1
        if day % 7 < 5:
            count -= 1
    return day


@lean_verified(
    equals=lambda start, end: sum(1 for y in range(start, end) if y % 4 == 0 and (y % 100 != 0 or y % 400 == 0))
)
def leap_years_between(start: int, end: int) -> int:
    """Number of leap years from start up to but not including end."""
    count = 0
    year = start + -start % 4
    while year < end:
        if year % 100 != 0 or year % 400 == 0:
            count += 1
        year += 4
    return count


@lean_verified(
    requires=lambda chunks, size: size >= 0 and all(0 <= s <= e for s, e in chunks),
    equals=lambda chunks, size: all(any(s <= offset < e for s, e in chunks) for offset in range(size)),
)
def download_complete(chunks: list[tuple[int, int]], size: int) -> bool:
    """Whether the received byte ranges cover the whole file."""
    reached = 0
    for start, end in sorted(chunks):
        if start > reached:
            break
        reached = max(reached, end)
    return reached >= size


@lean_verified(equals=lambda a, b: len(set(range(a[0], a[1])) & set(range(b[0], b[1]))))
def overlap_length(a: tuple[int, int], b: tuple[int, int]) -> int:
    """Length of the part that two half-open spans share."""
    start = max(a[0], b[0])
    end = min(a[1], b[1])
    return end - start if end > start else 0


@lean_verified(
    requires=lambda numbers: all(numbers[i] < numbers[i + 1] for i in range(len(numbers) - 1)),
    ensures=[
        lambda numbers, result: [n for first, last in result for n in range(first, last + 1)] == numbers,
        lambda result: all(first <= last for first, last in result),
        lambda result: all(result[i][1] + 1 < result[i + 1][0] for i in range(len(result) - 1)),
    ],
)
def compress_to_ranges(numbers: list[int]) -> list[tuple[int, int]]:
    """Describe ascending line numbers as inclusive (first, last) runs."""
    runs: list[tuple[int, int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            first, _ = runs.pop()
            runs.append((first, number))
        else:
            runs.append((number, number))
    return runs


@lean_verified(
    requires=lambda spans: all(s <= e for s, e in spans),
    equals=lambda spans: all(spans[i][1] <= spans[j][0] for j in range(len(spans)) for i in range(j)),
)
def is_orderly_schedule(spans: list[tuple[int, int]]) -> bool:
    """Whether each span ends before any later one starts."""
    previous_end = None
    for start, end in spans:
        if previous_end is not None and start < previous_end:
            return False
        previous_end = end
    return True


@lean_verified(ensures=[lambda result: result % 5 == 0, lambda cents, result: abs(result - cents) <= 2])
def cash_round(cents: int) -> int:
    """Round a cash total to the nearest five cents."""
    remainder = cents % 5
    if remainder < 3:
        return cents - remainder
    return cents + 5 - remainder


@lean_verified(
    raises={ValueError: lambda deposit: deposit <= 0},
    ensures=lambda balance, deposit, goal, result: (
        result >= 0 and balance + result * deposit >= goal and (result == 0 or balance + (result - 1) * deposit < goal)
    ),
)
def months_to_goal(balance: int, deposit: int, goal: int) -> int:
    """Number of monthly deposits needed to reach a savings goal."""
    if deposit <= 0:
        raise ValueError("deposit must be positive")
    months = 0
    while balance < goal:
        balance += deposit
        months += 1
    return months


@lean_verified(
    raises={ValueError: lambda percent: not 0 <= percent <= 100},
    ensures=lambda cents, percent, result: 0 <= 100 * result - cents * (100 - percent) < 100,
)
def discounted_price(cents: int, percent: int) -> int:
    """Price after a percentage discount, with the discount rounded down."""
    if percent < 0 or percent > 100:
        raise ValueError("percent must be between 0 and 100")
    discount = cents * percent // 100
    return cents - discount


@lean_verified(
    requires=lambda cents: abs(cents) < 10**18,
    equals=lambda cents: f"{'-' if cents < 0 else ''}${abs(cents) // 100:,}.{abs(cents) % 100:02d}",
)
def format_dollars(cents: int) -> str:
    """Render cents as dollars with thousands separators, such as -$1,234.50."""
    dollars, fraction = divmod(abs(cents), 100)
    digits = str(dollars)
    groups: list[str] = []
    while digits:
        groups.insert(0, digits[-3:])
        digits = digits[:-3]
    sign = "-" if cents < 0 else ""
    return sign + "$" + ",".join(groups) + "." + str(fraction).zfill(2)


@lean_verified(
    requires=lambda size: size > 0,
    equals=lambda names, name, size: names.index(name) // size + 1 if name in names else None,
)
def page_containing(names: list[str], name: str, size: int) -> int | None:
    """The first page, counting from 1, on which a name is listed."""
    page = 1
    for start in range(0, len(names), size):
        if name in names[start : start + size]:
            return page
        page += 1
    return None


@lean_verified(
    requires=lambda pages, size: size > 0,
    equals=lambda pages, size: all(len(p) == size for p in pages[:-1]) and all(0 < len(p) <= size for p in pages[-1:]),
)
def pages_are_well_formed(pages: list[list[int]], size: int) -> bool:
    """Whether every page is full, except perhaps a non-empty last one."""
    for number, page in enumerate(pages, start=1):
        if not page or len(page) > size:
            return False
        if len(page) < size and number != len(pages):
            return False
    return True


@lean_verified(equals=lambda fetched, last: sorted(set(range(1, last + 1)) - set(fetched)))
def missing_pages(fetched: list[int], last: int) -> list[int]:
    """Pages from 1 to last that still have to be fetched."""
    have = set(fetched)
    missing = []
    for page in range(1, last + 1):
        if page not in have:
            missing.append(page)
    return missing


@lean_verified(
    requires=lambda per_sheet: per_sheet > 0, equals=lambda pages, per_sheet: pages + [""] * (-len(pages) % per_sheet)
)
def pad_booklet(pages: list[str], per_sheet: int) -> list[str]:
    """Add blank pages until the booklet fills a whole number of sheets."""
    padded = list(pages)
    while len(padded) % per_sheet != 0:
        padded.append("")
    return padded


@lean_verified(
    equals=lambda label: sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(label))),
    raises={ValueError: lambda label: label == "" or any(not "A" <= c <= "Z" for c in label)},
)
def column_number(label: str) -> int:
    """Number of a spreadsheet column: A is 1 and AA is 27."""
    if not label:
        raise ValueError("empty column label")
    number = 0
    for letter in label:
        if letter < "A" or letter > "Z":
            raise ValueError("column labels use A to Z")
        number = number * 26 + (ord(letter) - ord("A") + 1)
    return number


@lean_verified(
    equals=lambda text: (
        text.count("(") == text.count(")") and all(text[:i].count("(") >= text[:i].count(")") for i in range(len(text)))
    )
)
def parentheses_balanced(text: str) -> bool:
    """Whether every parenthesis has a partner in the right order."""
    depth = 0
    for char in text:
        if char == "(":
            depth += 1
        elif char == ")":
            if depth == 0:
                return False
            depth -= 1
    return depth == 0


@lean_verified(requires=lambda delimiter: len(delimiter) == 1, equals=lambda line, delimiter: line.split(delimiter))
def split_fields(line: str, delimiter: str) -> list[str]:
    """Split an unquoted record on a one-character delimiter."""
    fields = []
    current = ""
    for char in line:
        if char == delimiter:
            fields.append(current)
            current = ""
        else:
            current += char
    fields.append(current)
    return fields


@lean_verified(equals=lambda line: len(line) - len(line.lstrip(" ")))
def indent_width(line: str) -> int:
    """Number of spaces at the start of a line."""
    width = 0
    while width < len(line) and line[width] == " ":
        width += 1
    return width


@lean_verified(
    ensures=lambda header, result: (
        not header.startswith("Bearer ") or header == "Bearer "
        if result is None
        else result != "" and header == "Bearer " + result
    )
)
def bearer_token(header: str) -> str | None:
    """The token in an Authorization header, or None if it holds none."""
    prefix = "Bearer "
    if not header.startswith(prefix):
        return None
    return header[len(prefix) :] or None


@lean_verified(equals=lambda scores: sorted(set(scores))[-2] if len(set(scores)) > 1 else None)
def runner_up(scores: list[int]) -> int | None:
    """The second highest distinct score."""
    first: int | None = None
    second: int | None = None
    for score in scores:
        if first is None or score > first:
            first, second = score, first
        elif score < first and (second is None or score > second):
            second = score
    return second


@lean_verified(equals=lambda a, b, c: sorted([a, b, c])[1])
def median_of_three(a: int, b: int, c: int) -> int:
    """The middle value, used as the pivot in a selection."""
    if a > b:
        a, b = b, a
    if c <= a:
        return a
    return min(b, c)


@lean_verified(
    equals=lambda seats: min(
        ((r, c) for r, row in enumerate(seats) for c, taken in enumerate(row) if not taken), default=None
    )
)
def first_empty_seat(seats: list[list[bool]]) -> tuple[int, int] | None:
    """The (row, column) of the first seat not taken, front row first."""
    for row_number, row in enumerate(seats):
        for column, taken in enumerate(row):
            if not taken:
                return row_number, column
    return None


@lean_verified(
    requires=lambda a, b: a == sorted(set(a)) and b == sorted(set(b)),
    equals=lambda a, b: [doc for doc in a if doc in b],
)
def intersect_postings(a: list[int], b: list[int]) -> list[int]:
    """Documents that appear in both ascending posting lists."""
    both = []
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            both.append(a[i])
            i += 1
            j += 1
        elif a[i] < b[j]:
            i += 1
        else:
            j += 1
    return both
