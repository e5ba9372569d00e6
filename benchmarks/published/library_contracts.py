"""Contracts for unedited functions of the standard library and of six packages.

The versions are Python 3.11.7, humanize 4.17.0, idna 3.22, more-itertools 11.2.1, packaging 26.4, semver 3.2.2 and
python-stdnum 2.2.

A language model wrote the contracts, without reading or running the prover, and tested them on random inputs.

A function or static method, public or private, meets the rule if it is deterministic, written in Python and not a
generator; it takes and returns plain data (ints, bools, strings, bytes, and lists, tuples, sets and dicts of them); its
work is an algorithm on integers, sequences, text or dicts; and neither it nor its helpers use floats, `Decimal`, dates,
regular expressions, I/O, randomness or objects with changing state. That leaves out those that take a callback, return
an iterator or only `None`, or merely hand their arguments to one other function. Also left out are near copies of an
earlier pick, and functions that `real_code_contracts.py` or the acceptance tests name.

The seven sources took turns, in the order above, until there were 45. Each gave its next function by sorted path and
then by line, with at most 20 from a source and 2 from a module of stdnum. How hard a proof looks played no part.
"""

import _aix_support
import _bootsubprocess
import _pydecimal
import unicodedata
from itertools import permutations, product

import more_itertools
from humanize import lists
from idna import codec, core, idnadata
from packaging import _ranges, direct_url, markers, metadata, pylock, tags
from semver import version
from stdnum.ad import nrt
from stdnum.al import nipt
from stdnum.ar import cbu, cuit
from stdnum.at import tin, uid

# isort: split
from pytest_code2lean import Case, lean_verified


def is_digits(text: str) -> bool:
    return all("0" <= c <= "9" for c in text)


# The standard library


def is_aix_level(vrmf: str) -> bool:
    fields = vrmf.split(".")
    return len(fields) >= 3 and all(0 < len(field) <= 100 and is_digits(field) for field in fields)


lean_verified(
    name="aix_support.aix_vrtl",
    types={"vrmf": str, "return": list[int]},
    requires=lambda vrmf: is_aix_level(vrmf),
    equals=lambda vrmf: [int(vrmf.split(".")[0]) % 10, int(vrmf.split(".")[1]), int(vrmf.split(".")[2])],
    fixtures=[("7.2.5.101",), ("16.1.09",)],
)(_aix_support._aix_vrtl)

lean_verified(
    name="bootsubprocess.check_cmd",
    types={"cmd": list[str], "return": bool},
    equals=lambda cmd: all(arg != "" and all((c.isascii() and c.isalnum()) or c in "./-" for c in arg) for arg in cmd),
    fixtures=[(["/bin/ls", "-l"],), (["a b"],), (["ls", ""],), ([],)],
)(_bootsubprocess._check_cmd)

lean_verified(
    name="pydecimal.decimal_lshift_exact",
    types={"n": int, "e": int, "return": int | None},
    requires=lambda e: -1000 <= e <= 1000,
    equals=lambda n, e: n * 10**e if e >= 0 else n // 10**-e if n % 10**-e == 0 else None,
    fixtures=[(7, 2), (-4500, -2), (4500, -3), (0, -5)],
)(_pydecimal._decimal_lshift_exact)

lean_verified(
    name="pydecimal.sqrt_nearest",
    types={"n": int, "a": int, "return": int},
    raises={ValueError: lambda n, a: n <= 0 or a <= 0},
    # The root lies within a half of the result.
    ensures=lambda n, result: result > 0 and (2 * result - 1) ** 2 < 4 * n < (2 * result + 1) ** 2,
    fixtures=[(12, 1), (13, 100), (1, 1), (0, 1)],
)(_pydecimal._sqrt_nearest)

lean_verified(
    name="pydecimal.rshift_nearest",
    types={"x": int, "shift": int, "return": int},
    requires=lambda shift: 0 <= shift <= 1000,
    ensures=[
        lambda x, shift, result: 2 * abs(x - result * 2**shift) <= 2**shift,
        lambda x, shift, result: 2 * abs(x - result * 2**shift) < 2**shift or result % 2 == 0,
    ],
    fixtures=[(5, 1), (7, 1), (-11, 2), (9, 0)],
)(_pydecimal._rshift_nearest)

ONE = 10**40


def fixed_log(top: int, bottom: int) -> int:
    """The logarithm of a ratio from 0.1 to 10, in units of 1 / ONE, by the series for twice the inverse tanh."""
    power = ONE * abs(top - bottom) // (top + bottom)
    total = 0
    for k in range(1, 400, 2):
        total += 2 * power // k
        power = power * (top - bottom) ** 2 // (top + bottom) ** 2
    return total if top >= bottom else -total


def fixed_exp(top: int, bottom: int) -> int:
    """The exponential of a ratio from 0 to 2.4, in units of 1 / ONE, by its power series."""
    term = ONE
    total = 0
    for k in range(1, 60):
        total += term
        term = term * top // (bottom * k)
    return total


lean_verified(
    name="pydecimal.ilog",
    types={"x": int, "M": int, "L": int, "return": int},
    requires=lambda x, M, L: L == 8 and 0 < M <= 10 * x and x <= 10 * M,
    ensures=lambda x, M, result: abs(result * ONE - M * fixed_log(x, M)) <= (15 if x >= M else 22) * ONE,
    allow_weak="an approximation, with a documented bound on its error",
    fixtures=[(2000, 1000, 8), (150_000, 10**6, 8), (10**9, 10**9, 8)],
)(_pydecimal._ilog)

lean_verified(
    name="pydecimal.iexp",
    types={"x": int, "M": int, "L": int, "return": int},
    requires=lambda x, M, L: L == 8 and M > 0 and 0 <= 10 * x <= 24 * M,
    ensures=lambda x, M, result: abs(result * ONE - M * fixed_exp(x, M)) <= 60 * ONE,
    allow_weak="an approximation, with a documented bound on its error",
    fixtures=[(1000, 1000, 8), (0, 10**6, 8), (23 * 10**8, 10**9, 8)],
)(_pydecimal._iexp)

lean_verified(
    name="pydecimal.log10_lb",
    types={"c": int, "correction": dict[str, int], "return": int},
    requires=lambda correction: (
        correction == {"1": 100, "2": 70, "3": 53, "4": 40, "5": 31, "6": 23, "7": 16, "8": 10, "9": 5}
    ),
    raises={ValueError: lambda c: c <= 0},
    # The bound holds, and is as good as the first digit allows.
    ensures=lambda c, result: result >= 0 and 10**result <= c**100 < 10 ** (result + 32),
    allow_weak="any close lower bound will do",
    fixtures=[(1,), (1999,), (730,), (0,)],
)(_pydecimal._log10_lb)

FormatSpec = dict[str, int | str]


def is_alignment(spec: FormatSpec) -> bool:
    width, fill = spec.get("minimumwidth"), spec.get("fill")
    return (
        isinstance(width, int) and 0 <= width <= 10_000 and isinstance(fill, str) and len(fill) == 1 and "align" in spec
    )


def aligned(sign: str, body: str, spec: FormatSpec) -> str:
    width, fill, text = int(spec["minimumwidth"]), str(spec["fill"]), sign + body
    if spec["align"] == "=":
        return sign + body.rjust(width - len(sign), fill)
    if spec["align"] == ">":
        return text.rjust(width, fill)
    if spec["align"] == "^":
        text = text.rjust((width + len(text)) // 2, fill)
    return text.ljust(width, fill)


lean_verified(
    name="pydecimal.format_align",
    types={"sign": str, "body": str, "spec": FormatSpec, "return": str},
    requires=lambda spec: is_alignment(spec),
    raises={ValueError: lambda spec: spec["align"] not in ("<", ">", "=", "^")},
    equals=aligned,
    fixtures=[
        ("-", "12", {"minimumwidth": 6, "fill": "0", "align": "="}),
        ("+", "12", {"minimumwidth": 6, "fill": "*", "align": "^"}),
        ("", "123", {"minimumwidth": 2, "fill": " ", "align": "<"}),
        ("", "1", {"minimumwidth": 3, "fill": " ", "align": ">"}),
    ],
)(_pydecimal._format_align)

# humanize

lean_verified(
    name="humanize.natural_list",
    types={"items": list[str], "return": str},
    equals=lambda items: "".join(
        ("" if i == 0 else " and " if i == len(items) - 1 else ", ") + item for i, item in enumerate(items)
    ),
    fixtures=[([],), (["tea"],), (["tea", "milk"],), (["tea", "milk", "jam", "bread"],)],
)(lists.natural_list)

# idna


def runs_right_to_left(label: str) -> bool:
    return any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in label)


def has_directions(label: str) -> bool:
    return all(unicodedata.bidirectional(c) != "" for c in label)


def obeys_bidi_rule(label: str) -> bool:
    """The six conditions of RFC 5893, for a label that is not empty."""
    kinds = [unicodedata.bidirectional(c) for c in label]
    shared = ["EN", "ES", "CS", "ET", "ON", "BN", "NSM"]
    spacing = [kind for kind in kinds if kind != "NSM"]
    if kinds[0] == "L":
        return all(kind == "L" or kind in shared for kind in kinds) and spacing[-1] in ("L", "EN")
    return (
        kinds[0] in ("R", "AL")
        and all(kind in ("R", "AL", "AN") or kind in shared for kind in kinds)
        and spacing[-1] in ("R", "AL", "EN", "AN")
        and not ("EN" in kinds and "AN" in kinds)
    )


def is_bidi_domain(ulabels: list[str], bidi: bool) -> bool:
    return bidi or any(runs_right_to_left(label) for label in ulabels)


lean_verified(
    name="idna.bidi_ready",
    requires=lambda ulabels: all(0 < len(label) <= 1024 for label in ulabels),
    raises={
        core.IDNABidiError: lambda ulabels, bidi: (
            is_bidi_domain(ulabels, bidi) and not all(obeys_bidi_rule(label) for label in ulabels)
        )
    },
    equals=lambda ulabels, bidi, final: (
        min([i for i, label in enumerate(ulabels) if not final and not obeys_bidi_rule(label)], default=len(ulabels)),
        is_bidi_domain(ulabels, bidi),
    ),
    fixtures=[
        (["a", "1b", "c"], False, False),
        (["a", "1b"], False, True),
        (["a", "\u05d0"], False, False),
        (["1b"], True, True),
    ],
)(codec._bidi_ready)


def in_table(code: int, table: tuple[int, ...]) -> bool:
    """Each entry packs a half-open range, with its start above the low 32 bits."""
    return any(entry // 2**32 <= code < entry % 2**32 for entry in table)


def joins_as(code: int) -> str | None:
    kinds = [kind for kind in idnadata.joining_types if in_table(code, idnadata.joining_types[kind])]
    return kinds[0] if len(kinds) > 0 else None


lean_verified(
    name="idna.joining_type",
    requires=lambda cp: 0 <= cp <= 0x10FFFF,
    equals=lambda cp: joins_as(cp),
    fixtures=[(0x61,), (0x627,), (0x628,), (0x301,)],
)(core._joining_type)

lean_verified(
    name="idna.valid_label_length",
    types={"label": str, "return": bool},
    equals=lambda label: len(label) < 64,
    fixtures=[("",), (63 * "a",), (64 * "a",)],
)(core.valid_label_length)

lean_verified(
    name="idna.check_bidi",
    requires=lambda label: 0 < len(label) <= 1024,
    raises={
        core.IDNABidiError: lambda label, check_ltr: (
            not has_directions(label) or ((check_ltr or runs_right_to_left(label)) and not obeys_bidi_rule(label))
        )
    },
    equals=lambda label, check_ltr: True,
    fixtures=[("1a", False), ("a-", True), ("\u05d0-1\u0301", False), ("\u06271\u0661", False)],
)(core.check_bidi)

lean_verified(
    name="idna.check_initial_combiner",
    raises={core.IDNAError: lambda label: label != "" and unicodedata.category(label[0]) in ("Mn", "Mc", "Me")},
    equals=lambda label: True,
    fixtures=[("",), ("e\u0301",), ("\u0301e",)],
)(core.check_initial_combiner)

lean_verified(
    name="idna.check_hyphen_ok",
    raises={
        core.IDNAError: lambda label: (
            (len(label) >= 1 and "-" in (label[0], label[-1])) or (len(label) >= 4 and label[2] == label[3] == "-")
        )
    },
    equals=lambda label: True,
    fixtures=[("a--b",), ("ab--c",), ("ab-",), ("",)],
)(core.check_hyphen_ok)


def joiner_allowed(label: str, pos: int) -> bool:
    """RFC 5892: either joiner may follow a virama, and the non-joiner may also part two letters that would join."""
    if label[pos] in "\u200c\u200d" and pos > 0 and unicodedata.combining(label[pos - 1]) == 9:
        return True
    before = [joins_as(ord(c)) for c in label[:pos] if joins_as(ord(c)) != "T"]
    behind = [joins_as(ord(c)) for c in label[pos + 1 :] if joins_as(ord(c)) != "T"]
    return label[pos] == "\u200c" and before[-1:] in (["L"], ["D"]) and behind[:1] in (["R"], ["D"])


lean_verified(
    name="idna.valid_contextj",
    requires=lambda label, pos: 0 <= pos < len(label) <= 1024,
    raises={
        ValueError: lambda label, pos: (
            label[pos] in "\u200c\u200d" and pos > 0 and unicodedata.name(label[pos - 1], "") == ""
        )
    },
    equals=joiner_allowed,
    fixtures=[("\u0915\u094d\u200d", 2), ("\u0628\u0301\u200c\u0301\u0627", 2), ("a\u200cb", 1), ("ab", 1)],
)(core.valid_contextj)


def any_in_script(text: str, script: str) -> bool:
    return any(in_table(ord(c), idnadata.scripts[script]) for c in text)


def mark_allowed(label: str, pos: int) -> bool:
    """The other contextual rules of RFC 5892."""
    mark, before, behind = label[pos], label[:pos][-1:], label[pos + 1 : pos + 2]
    others = label.replace("\u30fb", "")
    arabic = [c for c in label if "\u0660" <= c <= "\u0669"]
    extended = [c for c in label if "\u06f0" <= c <= "\u06f9"]
    return (
        (mark == "\u00b7" and before == behind == "l")
        or (mark == "\u0375" and any_in_script(behind, "Greek"))
        or (mark in "\u05f3\u05f4" and any_in_script(before, "Hebrew"))
        or (mark == "\u30fb" and any(any_in_script(others, script) for script in ("Hiragana", "Katakana", "Han")))
        or (mark in arabic and extended == [])
        or (mark in extended and arabic == [])
    )


lean_verified(
    name="idna.valid_contexto",
    requires=lambda label, pos: 0 <= pos < len(label) <= 1024,
    equals=lambda label, pos, exception: mark_allowed(label, pos),
    fixtures=[
        ("l\u00b7l", 1, False),
        ("\u0375\u03b1", 0, False),
        ("\u30fb\u3042", 0, False),
        ("\u0661\u06f1", 1, False),
    ],
)(core.valid_contexto)


def is_well_encoded(label: str) -> bool:
    """What follows the prefix is just what the Punycode encoder would write for some text, but for case."""
    try:
        code = label[4:].encode("ascii").lower()
        return code.decode("punycode").encode("punycode") == code
    except UnicodeError:
        return False


lean_verified(
    name="idna.bidi_ulabel",
    requires=lambda label: len(label) <= 63 and (not label.lower().startswith("xn--") or is_well_encoded(label)),
    ensures=lambda label, result: (
        "xn--" + result.encode("punycode").decode("ascii") == label.lower()
        if label.lower().startswith("xn--")
        else result == label
    ),
    fixtures=[("plain",), ("caf\u00e9",), ("xn--caf-dma",), ("XN--4DB",)],
)(core._bidi_ulabel)

# more-itertools

lean_verified(
    name="more_itertools.first",
    types={"iterable": list[int], "default": int, "return": int},
    equals=lambda iterable, default: iterable[0] if len(iterable) > 0 else default,
    fixtures=[([4, 5, 6], 9), ([], 9)],
)(more_itertools.first)

lean_verified(
    name="more_itertools.last",
    types={"iterable": list[int], "default": int, "return": int},
    equals=lambda iterable, default: iterable[-1] if len(iterable) > 0 else default,
    fixtures=[([4, 5, 6], 9), ([], 9)],
)(more_itertools.last)

# `islice` takes no count above `sys.maxsize`.
lean_verified(
    name="more_itertools.nth_or_last",
    types={"iterable": list[int], "n": int, "default": int, "return": int},
    requires=lambda n: 0 <= n < 2**63 - 1,
    equals=lambda iterable, n, default: iterable[min(n, len(iterable) - 1)] if len(iterable) > 0 else default,
    fixtures=[([4, 5, 6], 1, 9), ([4, 5], 7, 9), ([], 0, 9)],
)(more_itertools.nth_or_last)

lean_verified(
    name="more_itertools.ilen",
    types={"iterable": list[int], "return": int},
    equals=len,
    fixtures=[([0, 0, 7],), ([],)],
)(more_itertools.ilen)

lean_verified(
    name="more_itertools.unique_to_each",
    types={"iterables": list[int], "return": list[list[int]]},
    equals=lambda iterables: [
        [item for item in items if all(item not in other for j, other in enumerate(iterables) if j != i)]
        for i, items in enumerate(iterables)
    ],
    fixtures=[([1, 2, 1], [2, 3], [4]), ([5], [5]), ([], [6])],
)(more_itertools.unique_to_each)

lean_verified(
    name="more_itertools.iequals",
    types={"iterables": list[int], "return": bool},
    equals=lambda iterables: all(items == iterables[0] for items in iterables),
    fixtures=[([1, 2], [1, 2], [1, 2]), ([1, 2], [2, 1]), ([1], [1, 2])],
)(more_itertools.iequals)


def is_index(index: int, count: int) -> bool:
    return -count <= index < count


# The references list every product and permutation, so the inputs are kept small.
lean_verified(
    name="more_itertools.nth_product",
    types={"index": int, "iterables": list[int], "repeat": int, "return": tuple[int, ...]},
    requires=lambda iterables, repeat: (
        0 <= repeat <= 6 and len(iterables) * repeat <= 6 and all(len(items) <= 6 for items in iterables)
    ),
    raises={
        IndexError: lambda index, iterables, repeat: not is_index(index, len(list(product(*iterables, repeat=repeat))))
    },
    equals=lambda index, iterables, repeat: list(product(*iterables, repeat=repeat))[index],
    fixtures=[(4, [1, 2], [7, 8, 9]), (-1, [1, 2], [7]), (2, [1, 2]), Case(5, [0, 1], kwargs={"repeat": 3})],
)(more_itertools.nth_product)

lean_verified(
    name="more_itertools.nth_permutation",
    types={"iterable": list[int], "r": int, "index": int, "return": tuple[int, ...]},
    requires=lambda iterable, r: len(iterable) <= 8 and r <= 100,
    raises={
        ValueError: lambda r: r < 0,
        IndexError: lambda iterable, r, index: r >= 0 and not is_index(index, len(list(permutations(iterable, r)))),
    },
    equals=lambda iterable, r, index: list(permutations(iterable, r))[index],
    fixtures=[([4, 5, 6, 7], 2, 7), ([4, 5, 6], 3, -1), ([4, 5], 3, 0), ([4], -1, 0)],
)(more_itertools.nth_permutation)

# packaging

lean_verified(
    name="packaging.trim_release",
    ensures=[
        lambda release, result: result == release[: len(result)] and all(n == 0 for n in release[len(result) :]),
        # One number always stays, even a zero.
        lambda release, result: len(result) == min(1, len(release)) or (len(result) > 1 and result[-1] != 0),
    ],
    fixtures=[((1, 0, 2, 0, 0),), ((0, 0),), ((3, 1),), ((),)],
)(_ranges.trim_release)

lean_verified(
    name="packaging.json_dict_factory",
    types={"data": list[tuple[str, int | None]], "return": dict[str, int]},
    ensures=[
        lambda data, result: set(result) == {key for key, value in data if value is not None},
        lambda data, result: all(
            result[key] == [v for k, v in data if k == key and v is not None][-1] for key in result
        ),
    ],
    fixtures=[([("a", 1), ("b", None), ("c", 0)],), ([("a", 1), ("a", 2), ("a", None)],), ([],)],
)(direct_url._json_dict_factory)

lean_verified(
    name="packaging.pep440_python_full_version",
    equals=lambda python_full_version: python_full_version + ("local" if python_full_version[-1:] == "+" else ""),
    fixtures=[("3.11.7",), ("3.14.0a1+",), ("",)],
)(markers._pep440_python_full_version)

lean_verified(
    name="packaging.parse_keywords",
    ensures=[
        lambda data, result: len(result) == data.count(",") + 1,
        lambda data, result: all(word == field.strip() for word, field in zip(result, data.split(","), strict=False)),
    ],
    fixtures=[("proof, unit test ,lean",), (" , ",), ("",)],
)(metadata._parse_keywords)


def label_of(entry: str) -> str:
    return entry.split(",")[0].strip()


lean_verified(
    name="packaging.parse_project_urls",
    raises={KeyError: lambda data: len({label_of(entry) for entry in data}) < len(data)},
    equals=lambda data: {label_of(entry): ",".join(entry.split(",")[1:]).strip() for entry in data},
    fixtures=[(["Docs, site/a,b", "Bare"],), (["Docs, a", " Docs ,b"],), ([],)],
)(metadata._parse_project_urls)

lean_verified(
    name="packaging.path_name",
    equals=lambda path: None if path is None or path == "" else path.replace("\\", "/").split("/")[-1],
    fixtures=[("dist/wheels\\a.whl",), ("a\\b/",), ("",), (None,)],
)(pylock._path_name)

lean_verified(
    name="packaging.validate_hashes",
    types={"hashes": dict[str, str | int], "return": dict[str, str | int]},
    raises={
        pylock.PylockValidationError: lambda hashes: (
            len(hashes) == 0 or any(isinstance(value, int) for value in hashes.values())
        )
    },
    equals=lambda hashes: hashes,
    fixtures=[({"sha256": "ab12"},), ({"sha256": "ab12", "md5": 5},), ({},)],
)(pylock._validate_hashes)

lean_verified(
    name="packaging.normalize_string",
    equals=lambda string: "".join("_" if c in ".- " else c for c in string),
    fixtures=[("macosx-14.2 arm64",), ("linux_x86",), ("",)],
)(tags._normalize_string)

# semver

lean_verified(
    name="semver.cmp",
    types={"a": int, "b": int, "return": int},
    equals=lambda a, b: -1 if a < b else 0 if a == b else 1,
    fixtures=[(1, 2), (2, 2), (3, -2)],
)(version._cmp)

# Numbers sort before words, and by value: a shorter one is smaller.
lean_verified(
    name="semver.prerelease_key",
    requires=lambda identifier: len(identifier) <= 4000,
    equals=lambda identifier: (
        (0, len(str(int(identifier))), str(int(identifier))) if identifier.isdecimal() else (1, 0, identifier)
    ),
    fixtures=[("rc1",), ("0042",), ("00",), ("\u0660\u0667",)],
)(version.Version._prerelease_key)

# stdnum


def is_plain(text: str) -> bool:
    """Free of the look-alike characters that stdnum replaces, of which the backtick is the one in ASCII."""
    return text.isascii() and "`" not in text


def bare_nrt(number: str) -> str:
    return number.replace(" ", "").replace("-", "").replace(".", "").strip().upper()


lean_verified(
    name="stdnum.ad.nrt.compact",
    requires=lambda number: is_plain(number),
    equals=bare_nrt,
    fixtures=[("f-123.456 z",), ("\tA700001B\n",), ("",)],
)(nrt.compact)

lean_verified(
    name="stdnum.ad.nrt.format",
    requires=lambda number: is_plain(number) and len(bare_nrt(number)) >= 2,
    ensures=[
        lambda number, result: result.replace("-", "") == bare_nrt(number),
        lambda result: [i for i, c in enumerate(result) if c == "-"] == [1, len(result) - 2],
    ],
    fixtures=[("f123456z",), (" A-700.001-B ",)],
)(nrt.format)

lean_verified(
    name="stdnum.al.nipt.compact",
    requires=lambda number: is_plain(number),
    equals=lambda number: number.replace(" ", "").strip().upper().removeprefix("AL").removeprefix("(AL)"),
    fixtures=[("al k 1234 5678 a",), ("(AL) K12345678A",), ("K12345678A\n",)],
)(nipt.compact)

lean_verified(
    name="stdnum.ar.cbu.calc_check_digit",
    requires=lambda number: is_digits(number),
    ensures=[
        lambda result: len(result) == 1 and is_digits(result),
        # From the right, the check digit has weight 1, and then 3, 1, 7 and 9 repeat.
        lambda number, result: (
            (int(result) + sum(int(c) * (9, 3, 1, 7)[(len(number) - i) % 4] for i, c in enumerate(number))) % 10 == 0
        ),
    ],
    fixtures=[("0110599",), ("1234567890123",), ("",)],
)(cbu.calc_check_digit)

# From the right, the weights 2 to 7 repeat. A check value of 10 is written as 9.
lean_verified(
    name="stdnum.ar.cuit.calc_check_digit",
    requires=lambda number: len(number) == 10 and is_digits(number),
    equals=lambda number: str(min(9, -sum(int(c) * (2 + i % 6) for i, c in enumerate(number[::-1])) % 11)),
    fixtures=[("2012345678",), ("0000000000",), ("0000000006",)],
)(cuit.calc_check_digit)

lean_verified(
    name="stdnum.at.tin.min_fa",
    equals=lambda office: "".join(c for c in office.lower() if "a" <= c <= "z" and c not in "au"),
    fixtures=[("Graz-Umgebung",), ("Gm\u00fcnd 2",), ("",)],
)(tin._min_fa)


def luhn_sum(digits: str) -> int:
    """The sum of the digits, once every second one from the left has been doubled."""
    values = [int(c) * (1 + i % 2) for i, c in enumerate(digits)]
    return sum(value // 10 + value % 10 for value in values)


lean_verified(
    name="stdnum.at.tin.calc_check_digit",
    requires=lambda number: len(number) in (8, 9) and is_digits(number),
    ensures=lambda number, result: len(result) == 1 and is_digits(result) and luhn_sum(number[:8] + result) % 10 == 0,
    fixtures=[("12345678",), ("987654321",), ("00000000",)],
)(tin.calc_check_digit)

lean_verified(
    name="stdnum.at.uid.calc_check_digit",
    requires=lambda number: len(number) == 8 and number[0] == "U" and is_digits(number[1:]),
    ensures=lambda number, result: (
        len(result) == 1 and is_digits(result) and (luhn_sum(number[1:]) + int(result) + 4) % 10 == 0
    ),
    fixtures=[("U1234567",), ("U0000000",), ("U9876543",)],
)(uid.calc_check_digit)
