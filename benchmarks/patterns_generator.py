"""Random patterns, and random programs that use them."""

import random
import re

CLASSES = ["a", "b", "a", "b", "-", "K", "s", "é", r"\n", ".", "[ab]", "[^a]", "[a-z]", "[^A-Z-]", r"[\d_]", r"[^\W\d]"]
CLASSES += [r"\d", r"\D", r"\w", r"\W", r"\s", r"\S"]
ANCHORS = ["^", "$", r"\A", r"\Z", r"\b", r"\B", ""]
REPEATS = ["*", "+", "?", "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}", "{0,9}"]
FLAGS = ["re.ASCII", "re.IGNORECASE", "re.MULTILINE", "re.DOTALL", "re.VERBOSE"]
HEADER = "import re\n\nfrom pytest_code2lean import lean_verified\n\n"


def random_pattern(pick: random.Random, depth: int = 3, *, groups: bool = True) -> str:
    def inner(*, groups: bool = groups) -> str:
        return random_pattern(pick, depth - 1, groups=groups)

    def repeat() -> str:
        return pick.choice(REPEATS) + pick.choice(["", "", "?"])

    opening = pick.choice(["(", "(", "(?:", "(?i:", "(?s-i:"] if groups else ["(?:"])
    match pick.randrange(10 if depth else 4):
        case 0 | 1:
            return pick.choice(CLASSES)
        case 2:
            return pick.choice(CLASSES) + repeat()
        case 3:
            return pick.choice([*ANCHORS, *CLASSES[:4]])
        case 4 | 5:
            return inner() + inner()
        case 6:
            return f"{opening}{inner()}|{inner()})"
        case 7 | 8:
            return f"{opening}{inner()}){repeat()}"
    behind = "".join(pick.choices([*CLASSES, *ANCHORS], k=pick.randint(1, 2)))
    look = pick.choice([f"(?{pick.choice('=!')}{inner(groups=False)})", f"(?<{pick.choice('=!')}{behind})"])
    return pick.choice([look + inner(), inner() + look])


class PatternProgram:
    def __init__(self, seed):
        self.pick = pick = random.Random(seed)
        source = f"{random_pattern(pick, 1)}(?P<part>{random_pattern(pick, 2)}){pick.choice(['', '?'])}"
        flags = " | ".join(pick.sample(FLAGS, pick.randint(0, 2))) or "0"
        self.groups, self.written = re.compile(source).groups, (repr(source), flags)
        returns, body = pick.choice([self.one_match, self.one_match, self.all_matches, self.replacing])()
        lines = "".join(f"    {line}\n" for line in body)
        self.text = (
            f"{HEADER}PATTERN = re.compile({source!r}, {flags})\n\n\n"
            f"@lean_verified\ndef program(text: str, other: str, n: int) -> {returns}:\n{lines}"
        )

    def call(self, name, *args):
        source, flags = self.written
        given = ", ".join(args)
        return self.pick.choice([f"PATTERN.{name}({given})", f"re.{name}({source}, {given}, flags={flags})"])

    def group(self):
        return self.pick.choice([*map(str, range(self.groups + 1)), "'part'"])

    def one_match(self):
        returns, value = self.pick.choice(
            [
                ("str | None", f"found.group({self.group()})"),
                ("str | None", f"found[{self.group()}]"),
                ("tuple[int, int] | None", f"found.span({self.group()})"),
                ("int | None", f"found.end({self.group()}) - found.start()"),
                ("list[str | None] | None", f"list(found.groups({self.pick.choice(['', 'other'])}))"),
                ("str | None", "found.groupdict()['part']"),
            ]
        )
        call = self.call(self.pick.choice(["match", "fullmatch", "search", "search"]), "text")
        test = self.pick.choice(["not found", "found is None", "not found and n > 0"])
        return returns, [f"found = {call}", f"if {test}:", "    return None", f"return {value}"]

    def all_matches(self):
        found = "str" if self.groups == 1 else f"tuple[{', '.join(['str'] * self.groups)}]"
        returns, value = self.pick.choice(
            [
                (f"list[{found}]", self.call("findall", "text")),
                ("list[str | None]", self.call("split", "text", "maxsplit=n")),
                ("list[tuple[int, int]]", f"[m.span({self.group()}) for m in {self.call('finditer', 'text')}]"),
            ]
        )
        return returns, [f"return {value}"]

    def replacing(self):
        new = self.pick.choice(["''", "'-'", "other", r"r'<\1|\g<0>\n\g<part>'", "lambda m: m[0].upper() + '.'"])
        name, count = self.pick.choice(["sub", "sub", "subn"]), self.pick.choice([[], ["count=1"], ["count=n"]])
        return "str" if name == "sub" else "tuple[str, int]", [f"return {self.call(name, new, 'text', *count)}"]
