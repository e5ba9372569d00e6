"""Contracts for unedited functions of https://github.com/mristin/python-by-contract-corpus, version 2022.8.15.

The commit is aab538be62f549660b18ed1b262dc2534b4ba72e. Put a checkout on `PYTHONPATH`, and install `icontract` and
`regex`.

A language model wrote the contracts, without reading or running the prover, and tested them on random inputs. They
cover the first 45 public, deterministic functions under `correct/` that take and return plain data, with the paths
sorted as strings. Classes such as `Lines` and `Point` count as plain data, since their constructors return a list,
tuple, set, dict or string.

The corpus's own icontract checks are switched off, as `python -O` would do, so that only these contracts count.
"""

# ruff: noqa: E402

import re
from functools import partial
from inspect import unwrap
from itertools import combinations, pairwise, product

import icontract

for decorator in ("require", "ensure", "snapshot", "invariant"):
    setattr(icontract, decorator, partial(getattr(icontract, decorator), enabled=False))

from python_by_contract_corpus.correct.aoc2020 import day_1_report_repair as day_1
from python_by_contract_corpus.correct.aoc2020 import day_2_password_philosophy as day_2
from python_by_contract_corpus.correct.aoc2020 import day_3_toboggan_trajectory as day_3
from python_by_contract_corpus.correct.aoc2020 import day_4_passport_processing as day_4
from python_by_contract_corpus.correct.aoc2020 import day_5_binary_boarding as day_5
from python_by_contract_corpus.correct.aoc2020 import day_6_custom_customs as day_6
from python_by_contract_corpus.correct.aoc2020 import day_7_handy_haversacks as day_7
from python_by_contract_corpus.correct.aoc2020 import day_10_adapter_array as day_10
from python_by_contract_corpus.correct.aoc2020 import day_11_seating_system as day_11
from python_by_contract_corpus.correct.aoc2020 import day_12_rain_risk as day_12
from python_by_contract_corpus.correct.aoc2020 import day_13_shuttle_search as day_13
from python_by_contract_corpus.correct.aoc2020 import day_14_docking_data as day_14
from python_by_contract_corpus.correct.aoc2020 import day_15_rambunctious_recitation as day_15
from python_by_contract_corpus.correct.aoc2020 import day_16_ticket_translation as day_16
from python_by_contract_corpus.correct.aoc2020 import day_17_conway_cubes as day_17
from python_by_contract_corpus.correct.aoc2020 import day_18_operation_order as day_18
from python_by_contract_corpus.correct.aoc2020 import day_20_jurassic_jigsaw as day_20
from python_by_contract_corpus.correct.aoc2020 import day_21_allergen_assessment as day_21
from python_by_contract_corpus.correct.aoc2020 import day_22_crab_combat as day_22
from python_by_contract_corpus.correct.aoc2020 import day_25_combo_breaker as day_25

from pytest_code2lean import lean_verified


def is_number(text: str) -> bool:
    """Decimal digits with no spare zero in front, and few enough for `int` to accept."""
    return text.isascii() and text.isdigit() and len(text) <= 1000 and (text == "0" or text[0] != "0")


def is_word(text: str) -> bool:
    return text != "" and all("a" <= c <= "z" for c in text)


def is_grid(lines: list[str]) -> bool:
    return len(lines) > 0 and all(len(row) == len(lines[0]) > 0 and all(c in ".#" for c in row) for row in lines)


# Day 10


def gap_counts(adapters: list[int]) -> dict[int, int]:
    """The outlet has 0 jolts, and the device adds a last gap of 3."""
    gaps = [high - low for low, high in pairwise([0, *sorted(adapters)])] + [3]
    return {gap: gaps.count(gap) for gap in gaps}


lean_verified(
    name="day_10.histogram_differences",
    types={"adapters": list[int], "return": dict[int, int]},
    requires=lambda adapters: len(adapters) > 0 and all(a > 0 and adapters.count(a) == 1 for a in adapters),
    equals=gap_counts,
    fixtures=[([1],), ([7, 1, 4, 5, 9],)],
)(unwrap(day_10.histogram_differences))

lean_verified(
    name="day_10.compute_result",
    types={"histo": dict[int, int], "return": int},
    equals=lambda histo: histo.get(1, 0) * histo.get(3, 0),
    fixtures=[({1: 4, 2: 1, 3: 5},), ({3: 2},), ({},)],
)(unwrap(day_10.compute_result))

lean_verified(
    name="day_10.parse",
    types={"lines": list[str], "return": list[int]},
    requires=lambda lines: all(is_number(line) for line in lines),
    ensures=lambda lines, result: [str(jolts) for jolts in result] == lines,
    fixtures=[(["12", "0", "7"],), ([],)],
)(unwrap(day_10.parse))

# Day 11

lean_verified(
    name="day_11.list_neighbourhood",
    types={"i": int, "j": int, "height": int, "width": int, "return": list[tuple[int, int]]},
    requires=lambda i, j, height, width: 0 <= i < height and 0 <= j < width,
    equals=lambda i, j, height, width: [
        (row, column)
        for row in (i - 1, i, i + 1)
        for column in (j - 1, j, j + 1)
        if 0 <= row < height and 0 <= column < width and (row, column) != (i, j)
    ],
    fixtures=[(0, 0, 1, 1), (1, 1, 3, 3), (2, 0, 3, 4)],
)(unwrap(day_11.list_neighbourhood))

# Day 12

lean_verified(
    name="day_12.parse_input",
    types={"puzzle_input": str, "return": list[str]},
    requires=lambda puzzle_input: all(
        is_number(move[1:]) and move[0] in "NESWFLR" for move in puzzle_input.split("\n")
    ),
    equals=lambda puzzle_input: puzzle_input.split("\n"),
    fixtures=[("N4",), ("F12\nL90\nW3",)],
)(unwrap(day_12.parse_input))

# Day 13

lean_verified(
    name="day_13.next_departure",
    types={"bus_id": int, "min_time": int, "return": int},
    requires=lambda bus_id, min_time: bus_id > 0 and min_time >= 0,
    ensures=lambda bus_id, min_time, result: result % bus_id == 0 and 0 <= result - min_time < bus_id,
    fixtures=[(7, 0), (7, 14), (7, 15)],
)(unwrap(day_13.next_departure))

lean_verified(
    name="day_13.find_departure",
    types={"start_time": int, "bus_ids": set[int], "return": tuple[int, int]},
    requires=lambda start_time, bus_ids: start_time >= 0 and len(bus_ids) > 0 and all(bus > 0 for bus in bus_ids),
    ensures=[
        lambda start_time, bus_ids, result: result[1] in bus_ids and result[0] == start_time + -start_time % result[1],
        # No bus leaves sooner, and the lowest number wins a tie.
        lambda start_time, bus_ids, result: all(result <= (start_time + -start_time % bus, bus) for bus in bus_ids),
    ],
    fixtures=[(0, {5}), (100, {7, 13, 17}), (11, {4, 6})],
)(unwrap(day_13.find_departure))

lean_verified(
    name="day_13.parse_input",
    types={"lines": list[str], "return": tuple[int, set[int]]},
    requires=lambda lines: (
        len(lines) == 2 and is_number(lines[0]) and all(bus == "x" or is_number(bus) for bus in lines[1].split(","))
    ),
    ensures=[
        lambda lines, result: str(result[0]) == lines[0],
        lambda lines, result: {str(bus) for bus in result[1]} == set(lines[1].split(",")) - {"x"},
    ],
    fixtures=[(["100", "7,x,13,x,7"],), (["0", "x"],)],
)(unwrap(day_13.parse_input))

# Day 14


def is_write(text: str) -> bool:
    target, _, value = text.partition("] = ")
    return target.startswith("mem[") and is_number(target[4:]) and is_number(value)


lean_verified(
    name="day_14.parse_write",
    types={"text": str, "return": tuple[int, int]},
    requires=lambda text: is_write(text),
    ensures=lambda text, result: text == f"mem[{result[0]}] = {result[1]}",
    fixtures=[("mem[0] = 0",), ("mem[42] = 1005",)],
)(unwrap(day_14.parse_write))

# Day 15


def spoken_at_2020(starting_numbers: list[int]) -> int:
    """After the starting numbers, each turn says how long before the previous number was last said, or 0."""
    spoken = list(starting_numbers)
    said_at: dict[int, int] = {}
    for turn in range(2019):
        if turn == len(spoken) - 1:
            spoken.append(turn - said_at.get(spoken[turn], turn))
        said_at[spoken[turn]] = turn
    return spoken[2019]


lean_verified(
    name="day_15.solve",
    types={"starting_numbers": list[int], "return": int},
    requires=lambda starting_numbers: 0 < len(starting_numbers) <= 2020,
    equals=spoken_at_2020,
    fixtures=[([0],), ([4, 1, 7],), ([2, 2],)],
)(unwrap(day_15.solve))

# Day 16

lean_verified(
    name="day_16.parse_nearby_tickets",
    types={"lines": list[str], "return": list[list[int]]},
    requires=lambda lines: all("," in line and all(is_number(field) for field in line.split(",")) for line in lines),
    ensures=lambda lines, result: [",".join(str(field) for field in ticket) for ticket in result] == lines,
    fixtures=[(["5,0,21", "8,13"],), ([],)],
)(unwrap(day_16.parse_nearby_tickets))

lean_verified(
    name="day_16.compute_error_rate",
    types={"invalid_values": list[int], "return": int},
    equals=sum,
    fixtures=[([3, 40, 11],), ([],)],
)(unwrap(day_16.compute_error_rate))

# Day 17

Cube = tuple[int, int, int]


def around(point: Cube) -> list[Cube]:
    x, y, z = point
    return [(x + dx, y + dy, z + dz) for dx, dy, dz in product((-1, 0, 1), repeat=3) if (dx, dy, dz) != (0, 0, 0)]


def next_cycle(activity: set[Cube]) -> set[Cube]:
    alive = set()
    for cube in {near for active in activity for near in around(active)}:
        count = len([near for near in around(cube) if near in activity])
        if count == 3 or (count == 2 and cube in activity):
            alive.add(cube)
    return alive


def picture(activity: set[Cube]) -> str:
    """One titled grid for each occupied layer, all cut to the same bounding rectangle."""
    xs = sorted(x for x, _, _ in activity)
    ys = sorted(y for _, y, _ in activity)
    text = ""
    for z in sorted({z for _, _, z in activity}):
        text += "z=" + str(z) + "\n"
        for y in range(ys[0], ys[-1] + 1):
            text += "".join("#" if (x, y, z) in activity else "." for x in range(xs[0], xs[-1] + 1)) + "\n"
        text += "\n"
    return text[:-2]


lean_verified(
    name="day_17.are_neighbours",
    types={"point": Cube, "another": Cube, "return": bool},
    equals=lambda point, another: all(point[axis] - another[axis] in (-1, 0, 1) for axis in range(3)),
    fixtures=[((0, 0, 0), (1, -1, 0)), ((0, 0, 0), (0, 0, 2)), ((3, 3, 3), (3, 3, 3))],
)(unwrap(day_17.are_neighbours))

lean_verified(
    name="day_17.list_neighbourhood",
    types={"point": Cube, "return": list[Cube]},
    equals=around,
    fixtures=[((0, 0, 0),), ((4, -2, 7),)],
)(unwrap(day_17.list_neighbourhood))

lean_verified(
    name="day_17.apply",
    types={"activity": set[Cube], "return": set[Cube]},
    equals=next_cycle,
    fixtures=[({(0, 0, 0), (1, 0, 0), (2, 0, 0)},), ({(0, 0, 0)},), (set(),)],
)(unwrap(day_17.apply))

lean_verified(
    name="day_17.parse_initial",
    types={"lines": list[str], "return": set[Cube]},
    requires=lambda lines: is_grid(lines),
    equals=lambda lines: {(x, y, 0) for y in range(len(lines)) for x in range(len(lines[0])) if lines[y][x] == "#"},
    fixtures=[(["#..", ".##"],), (["."],)],
)(unwrap(day_17.parse_initial))

# The text grows with the distance between the cubes.
lean_verified(
    name="day_17.repr_activity",
    types={"activity": set[Cube], "return": str},
    requires=lambda activity: len(activity) > 0 and all(abs(c) <= 100 for cube in activity for c in cube),
    equals=picture,
    fixtures=[({(0, 0, 0)},), ({(0, 0, -1), (2, 1, -1), (1, 1, 3)},)],
)(unwrap(day_17.repr_activity))

lean_verified(
    name="day_17.count_active",
    types={"activity": set[Cube], "return": int},
    equals=len,
    fixtures=[({(0, 0, 0), (1, 2, 3)},), (set(),)],
)(unwrap(day_17.count_active))

# Day 18


def is_balanced(text: str) -> bool:
    never_negative = all(text[:i].count("(") >= text[:i].count(")") for i in range(len(text)))
    return never_negative and text.count("(") == text.count(")")


lean_verified(
    name="day_18.extract_expression",
    types={"expr": str, "return": str},
    requires=lambda expr: expr.startswith("(") and is_balanced(expr),
    ensures=lambda expr, result: expr.startswith("(" + result + ")") and is_balanced(result),
    fixtures=[("(1+2)",), ("(2*(3+4))+(5)",)],
)(unwrap(day_18.extract_expression))

# Day 1

lean_verified(
    name="day_1.find_pair_with_sum",
    types={"items": list[int], "total": int, "return": tuple[int, int] | None},
    equals=lambda items, total: next((pair for pair in combinations(items, 2) if sum(pair) == total), None),
    fixtures=[([1, 4, 6, 9], 10), ([5], 10), ([5, 2, 5], 10)],
)(unwrap(day_1.find_pair_with_sum))

# Day 20

lean_verified(
    name="day_20.reverse_side",
    types={"side": str, "return": str},
    requires=lambda side: len(side) == 10 and all(c in ".#" for c in side),
    equals=lambda side: side[::-1],
    fixtures=[("##..#.....",), ("..........",)],
)(unwrap(day_20.reverse_side))

# Day 21


def is_food(line: str) -> bool:
    ingredients, _, allergens = line.partition(" (contains ")
    return allergens.endswith(")") and all(is_word(w) for w in ingredients.split(" ") + allergens[:-1].split(", "))


def safe_ingredients(lines: list[str]) -> set[str]:
    """An ingredient is safe if, for each allergen, some food lists the allergen and lacks the ingredient."""
    foods = []
    for line in lines:
        left, _, right = line.partition(" (contains ")
        foods.append((left.split(" "), right[:-1].split(", ")))
    allergens = {allergen for _, listed in foods for allergen in listed}
    return {
        ingredient
        for ingredients, _ in foods
        for ingredient in ingredients
        if all(any(allergen in listed and ingredient not in used for used, listed in foods) for allergen in allergens)
    }


lean_verified(
    name="day_21.solve",
    types={"lines": list[str], "return": set[str]},
    requires=lambda lines: all(is_food(line) for line in lines),
    equals=safe_ingredients,
    fixtures=[(["ab cd ef (contains nuts, egg)", "ab gh (contains nuts)", "cd gh (contains egg)"],), ([],)],
)(unwrap(day_21.solve))

# Day 22

lean_verified(
    name="day_22.parse_lines",
    types={"lines": list[str], "return": tuple[list[int], list[int]]},
    requires=[
        lambda lines: len(lines) > 3 and lines[0] == "Player 1:" and lines.count("Player 2:") == 1,
        lambda lines: all(line in ("", "Player 2:") or is_number(line) for line in lines[1:]),
    ],
    ensures=lambda lines, result: (
        [line for line in lines if line != ""] == ["Player 1:", *map(str, result[0]), "Player 2:", *map(str, result[1])]
    ),
    fixtures=[(["Player 1:", "3", "10", "", "Player 2:", "7"],), (["Player 1:", "Player 2:", "0", "1"],)],
)(unwrap(day_22.parse_lines))

# Day 25

MODULUS = 20201227


def loop_sizes(subject: int, public_key: int) -> list[int]:
    """The loop sizes that give the key. Only small ones count, since a search that fails takes 10**8 steps."""
    return [size for size in range(1000) if pow(subject, size, MODULUS) == public_key]


lean_verified(
    name="day_25.transform",
    types={"subject": int, "loop_size": int, "return": int},
    requires=lambda subject, loop_size: subject >= 0 and loop_size >= 0,
    equals=lambda subject, loop_size: pow(subject, loop_size, MODULUS),
    fixtures=[(7, 0), (7, 12), (0, 3)],
)(unwrap(day_25.transform))

lean_verified(
    name="day_25.deduce_loop_size",
    types={"subject": int, "public_key": int, "return": int},
    requires=lambda subject, public_key: subject >= 0 and len(loop_sizes(subject, public_key)) > 0,
    equals=lambda subject, public_key: min(loop_sizes(subject, public_key)),
    fixtures=[(7, 1), (7, 343), (2, 13353205)],
)(unwrap(day_25.deduce_loop_size))

lean_verified(
    name="day_25.deduce_encryption_key",
    types={"door_public_key": int, "card_public_key": int, "return": int},
    requires=lambda door_public_key, card_public_key: door_public_key >= 0 and len(loop_sizes(7, card_public_key)) > 0,
    equals=lambda door_public_key, card_public_key: pow(door_public_key, min(loop_sizes(7, card_public_key)), MODULUS),
    fixtures=[(5, 1), (49, 343), (123456, 16807)],
)(unwrap(day_25.deduce_encryption_key))

# Day 2


def is_password_entry(line: str) -> bool:
    bounds, _, rest = line.partition(" ")
    low, _, high = bounds.partition("-")
    letter, _, password = rest.partition(": ")
    return (
        all(is_number(n) and n != "0" for n in (low, high))
        and len(letter) == 1
        and all(map(is_word, (letter, password)))
    )


def password_verdict(line: str) -> bool | None:
    bounds, letter, password = line.split(" ")
    low, high = (int(n) for n in bounds.split("-"))
    return low <= password.count(letter[0]) <= high if low <= high else None


lean_verified(
    name="day_2.verify_line",
    types={"line": str, "return": bool | None},
    requires=lambda line: is_password_entry(line),
    equals=password_verdict,
    fixtures=[("2-3 a: banana",), ("1-1 n: banana",), ("12-3 b: banana",)],
)(unwrap(day_2.verify_line))

lean_verified(
    name="day_2.verify",
    types={"min_count": int, "max_count": int, "character": str, "password": str, "return": bool},
    requires=lambda min_count, max_count, character: 0 < min_count <= max_count and len(character) == 1,
    equals=lambda min_count, max_count, character, password: (
        min_count <= len([c for c in password if c == character]) <= max_count
    ),
    fixtures=[(2, 3, "a", "banana"), (1, 1, "n", "banana"), (1, 2, "x", "")],
)(unwrap(day_2.verify))

# Day 3

lean_verified(
    name="day_3.parse_input",
    types={"lines": list[str], "return": tuple[int, int, str]},
    requires=lambda lines: is_grid(lines),
    ensures=[
        lambda lines, result: result[1] == len(lines) and len(result[2]) == result[0] * result[1],
        lambda lines, result: all(
            result[2][y * result[0] : (y + 1) * result[0]] == lines[y] for y in range(len(lines))
        ),
    ],
    fixtures=[(["#..", ".##"],), (["."],)],
)(unwrap(day_3.parse_input))

lean_verified(
    name="day_3.count_trees",
    types={"width": int, "height": int, "input_string": str, "return": int},
    requires=lambda width, height, input_string: width > 0 and height > 0 and len(input_string) == width * height,
    equals=lambda width, height, input_string: sum(
        1 for y in range(height) if input_string[y * width + 3 * y % width] == "#"
    ),
    fixtures=[(1, 1, "#"), (4, 3, "#......#.#.."), (2, 2, "....")],
)(unwrap(day_3.count_trees))

# Day 4

PASSPORT_FIELDS = ("byr", "ecl", "eyr", "hcl", "hgt", "iyr", "pid")


def is_passport(text: str) -> bool:
    """One or more `key:value` fields, with white space between them."""
    fields = [field.split(":") for field in text.split()]
    return len(fields) > 0 and all(len(parts) == 2 and is_word(parts[0]) and parts[1] != "" for parts in fields)


lean_verified(
    name="day_4.blank_line_split",
    types={"text": str, "return": list[str]},
    ensures=[
        lambda text, result: len(result) > 0 and "\n\n".join(result) == text,
        lambda result: all("\n\n" not in block for block in result),
        # Of three newlines in a row, the first two make the break.
        lambda result: all(not block.endswith("\n") for block in result[:-1]),
    ],
    fixtures=[("a\nb\n\nc",), ("a\n\n\nb",), ("",)],
)(unwrap(day_4.blank_line_split))

lean_verified(
    name="day_4.parse_passport_entries",
    types={"text": str, "return": list[tuple[str, str]]},
    requires=lambda text: is_passport(text),
    ensures=lambda text, result: [key + ":" + value for key, value in result] == text.split(),
    fixtures=[("byr:1990",), (" hgt:170cm\necl:blu pid:7 ",)],
)(unwrap(day_4.parse_passport_entries))

lean_verified(
    name="day_4.is_valid",
    types={"entry": list[tuple[str, str]], "return": bool},
    equals=lambda entry: all(any(key == field for key, _ in entry) for field in PASSPORT_FIELDS),
    fixtures=[([(field, "1") for field in PASSPORT_FIELDS],), ([("byr", "1990"), ("cid", "5")],), ([],)],
)(unwrap(day_4.is_valid))

lean_verified(
    name="day_4.count_valid",
    types={"batch": str, "return": int},
    requires=lambda batch: all(is_passport(block) for block in batch.split("\n\n")),
    equals=lambda batch: sum(
        all(any(item.startswith(field + ":") for item in block.split()) for field in PASSPORT_FIELDS)
        for block in batch.split("\n\n")
    ),
    fixtures=[("byr:1 ecl:2 eyr:3 hcl:4\nhgt:5 iyr:6 pid:7\n\nbyr:1 cid:8",), ("pid:7",)],
)(unwrap(day_4.count_valid))

# Day 5


def seat_number(code: str) -> int:
    """The code as a binary number, in which B and R are the ones."""
    number = 0
    for letter in code:
        number = 2 * number + (1 if letter in "BR" else 0)
    return number


# It divides as floats, which is exact below 2**53.
lean_verified(
    name="day_5.apply",
    types={"first": int, "last": int, "directive": str, "return": tuple[int, int]},
    requires=[
        lambda first, last: 0 <= first < last < 2**53 and first % 2 == 0 and last % 2 == 1,
        lambda directive: directive in ("F", "B", "L", "R"),
    ],
    equals=lambda first, last, directive: (
        (first, (first + last) // 2) if directive in ("F", "L") else ((first + last) // 2 + 1, last)
    ),
    fixtures=[(0, 127, "F"), (32, 63, "B"), (4, 5, "R")],
)(unwrap(day_5.apply))

lean_verified(
    name="day_5.determine_row",
    types={"identifier": str, "return": int},
    requires=lambda identifier: len(identifier) == 7 and all(c in "FB" for c in identifier),
    equals=lambda identifier: seat_number(identifier),
    fixtures=[("FFFFFFF",), ("BFFBFBB",), ("BBBBBBB",)],
)(unwrap(day_5.determine_row))

lean_verified(
    name="day_5.determine_column",
    types={"identifier": str, "return": int},
    requires=lambda identifier: len(identifier) == 3 and all(c in "LR" for c in identifier),
    equals=lambda identifier: seat_number(identifier),
    fixtures=[("LLL",), ("RRL",), ("RRR",)],
)(unwrap(day_5.determine_column))

lean_verified(
    name="day_5.determine_row_and_column",
    types={"identifier": str, "return": tuple[int, int]},
    requires=lambda identifier: (
        len(identifier) == 10 and all(c in "FB" for c in identifier[:7]) and all(c in "LR" for c in identifier[7:])
    ),
    equals=lambda identifier: divmod(seat_number(identifier), 8),
    fixtures=[("FFFFFFFLLL",), ("BFFBFBBRRL",)],
)(unwrap(day_5.determine_row_and_column))

lean_verified(
    name="day_5.determine_id",
    types={"row": int, "column": int, "return": int},
    requires=lambda row, column: 0 <= row < 128 and 0 <= column < 8,
    ensures=lambda row, column, result: divmod(result, 8) == (row, column),
    fixtures=[(0, 0), (75, 6), (127, 7)],
)(unwrap(day_5.determine_id))

# Day 6

lean_verified(
    name="day_6.solve",
    types={"input_string": str, "return": int},
    requires=lambda input_string: all(c == "\n" or "a" <= c <= "z" for c in input_string),
    equals=lambda input_string: sum(len(set(group) - {"\n"}) for group in input_string.split("\n\n")),
    fixtures=[("xy\nyz\n\nx",), ("q\n\n\nq\n",), ("",)],
)(unwrap(day_6.solve))

# Day 7

Rules = dict[str, dict[str, int]]
BAGS = "[1-9][0-9]{0,8} [a-z]+ [a-z]+ bags?"
RULE = rf"[a-z]+ [a-z]+ bags contain (no other bags|{BAGS}(, {BAGS})*)\."


def is_rule(text: str) -> bool:
    return re.fullmatch(RULE, text) is not None and text.count("contain") == 1


def read_rule(text: str) -> tuple[str, dict[str, int]]:
    """Four words name the outer bag, and four more each kind inside it."""
    words = text.split(" ")
    inside: dict[str, int] = {}
    for i in range(4, len(words) - 3, 4):
        colour = words[i + 1] + " " + words[i + 2]
        inside[colour] = inside.get(colour, 0) + int(words[i])
    return words[0] + " " + words[1], inside


def holders(kind: str, rules: Rules) -> set[str]:
    """The kind itself, and every kind that holds it at any depth."""
    found = {kind}
    for _ in range(len(rules)):
        found = found | {outer for outer in rules if any(inner in found for inner in rules[outer])}
    return found


lean_verified(
    name="day_7.parse_bagexpr",
    types={"text": str, "return": tuple[int, str]},
    requires=lambda text: re.fullmatch(BAGS, text) is not None,
    ensures=lambda text, result: text in (f"{result[0]} {result[1]} bag", f"{result[0]} {result[1]} bags"),
    fixtures=[("1 pale green bag",), ("12 deep blue bags",)],
)(unwrap(day_7.parse_bagexpr))

lean_verified(
    name="day_7.parse_rule",
    types={"text": str, "return": tuple[str, dict[str, int]]},
    requires=lambda text: is_rule(text),
    equals=read_rule,
    fixtures=[
        ("dull red bags contain 1 pale green bag, 12 deep blue bags.",),
        ("deep blue bags contain no other bags.",),
    ],
)(unwrap(day_7.parse_rule))

lean_verified(
    name="day_7.parse_rules",
    types={"lines": list[str], "return": Rules},
    requires=lambda lines: all(is_rule(line) for line in lines),
    equals=lambda lines: dict(read_rule(line) for line in lines),
    fixtures=[(["dull red bags contain 2 deep blue bags.", "deep blue bags contain no other bags."],), ([],)],
)(unwrap(day_7.parse_rules))

lean_verified(
    name="day_7.directly_contains",
    types={"container": str, "contained": str, "rules": Rules, "return": bool},
    equals=lambda container, contained, rules: (
        container in rules and contained in rules[container] and rules[container][contained] >= 1
    ),
    fixtures=[
        ("red", "blue", {"red": {"blue": 2}}),
        ("blue", "red", {"red": {"blue": 2}}),
        ("a", "b", {"a": {"b": 0}}),
    ],
)(unwrap(day_7.directly_contains))

lean_verified(
    name="day_7.containers",
    types={"kind": str, "rules": Rules, "return": set[str]},
    requires=lambda rules: all(count > 0 for inside in rules.values() for count in inside.values()),
    equals=holders,
    fixtures=[("blue", {"grey": {"red": 1}, "red": {"blue": 2}, "pink": {"teal": 3}}), ("blue", {})],
)(unwrap(day_7.containers))
