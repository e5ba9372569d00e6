"""Seeded random programs over dates, durations, times and time zones."""

import random

HEADER = """import calendar
from datetime import UTC, date, datetime, time, timedelta, timezone
from pytest_code2lean import lean_verified
"""
_LITERALS = {
    "int": ["0", "1", "2", "7", "12", "28", "29", "31", "(-1)", "60", "2024", "9999"],
    "bool": ["True", "False"],
    "date": ["date(2024, 2, 29)", "date(1999, 12, 31)", "date.max", "date.min"],
    "timedelta": ["timedelta(1)", "timedelta(hours=-1)", "timedelta(minutes=15)", "timedelta()", "timedelta.max"],
    "time": ["time(9, 30)", "time.max", "time()"],
    "datetime": ["datetime(2024, 2, 29, 23, 59)", "datetime.max", "datetime.min"],
    "str": ["'2024-02-29'"],
}
_ORDERED = ("date", "timedelta", "time", "datetime")
#: By the type of the result. A name in braces is an expression of that type.
_FORMS = {
    "int": """{date}.year | {date}.month | {date}.day | {date}.weekday() | {date}.toordinal() | {datetime}.isoweekday()
        | {date}.isocalendar().week | {datetime}.isocalendar()[0] | {datetime}.day | {datetime}.hour | {time}.minute
        | {datetime}.microsecond | {timedelta}.days | {timedelta}.seconds | {timedelta} // {timedelta} | {int} + {int}
        | {int} % 12 + 1 | calendar.monthrange({int}, {int})[1] | calendar.monthrange({date}.year, {date}.month)[0]
        | calendar.weekday({int}, {int}, {int}) | len({str})""",
    "bool": """calendar.isleap({date}.year) | not {timedelta} | {int} < {int} | {date} in ({date}, {date})
        | {str} < {str}""",
    "date": """{date} + {timedelta} | {timedelta} + {date} | {date} - {timedelta} | date({int}, {int}, {int})
        | date(day={int}, month={date}.month, year={date}.year) | {date}.replace(day={int}) | {datetime}.date()
        | {date}.replace(month={int}, year={int}) | date.fromordinal({int}) | sorted([{date}, {date}, {date}])[1]""",
    "timedelta": """{date} - {date} | {datetime} - {datetime} | {timedelta} + {timedelta} | {timedelta} - {timedelta}
        | -{timedelta} | abs({timedelta}) | {timedelta} * {int} | {timedelta} // {int} | {timedelta} / {int}
        | {timedelta} % {timedelta} | timedelta({int}) | timedelta(hours={int}, weeks={int})
        | sum([{timedelta}, {timedelta}], {timedelta})""",
    "time": "{datetime}.time() | time({int}, {int}) | {time}.replace(second={int})",
    "datetime": """{datetime} + {timedelta} | {datetime} - {timedelta} | {datetime}.replace(hour={int}, microsecond=0)
        | {datetime}.replace(minute={int}, day={int}) | {datetime}.replace({int})""",
    "str": "str({date}) | {time}.isoformat()",
}
_NAIVE = {
    "datetime": "datetime.combine({date}, {time}) | datetime({int}, {int}, {int}, minute={int})",
    "str": "{datetime}.isoformat() | str({datetime})",
}
_ZONED = {
    "datetime": """{datetime}.replace(tzinfo=None) | {datetime}.replace(tzinfo={timezone}, day={int})
        | {datetime}.replace(tzinfo={timezone}).astimezone({timezone}) | datetime.combine({date}, {time}, {timezone})
        | datetime({int}, {int}, {int}, tzinfo={datetime}.tzinfo)""",
    "timezone": "timezone({timedelta}) | {datetime}.tzinfo or UTC",
    "bool": "{datetime}.tzinfo is None | {datetime}.utcoffset() == {timedelta}",
}
_IN_ZONES = {
    "datetime": ["datetime(2024, 2, 29, 23, 59, tzinfo=UTC)", "datetime.min.replace(tzinfo=None)"],
    "timezone": ["UTC", "timezone(timedelta(hours=-8))", "timezone.max"],
}


class DatesProgram:
    def __init__(self, seed):
        self.pick = pick = random.Random(seed)
        in_zones = pick.random() < 0.35
        self.literals = _LITERALS | (_IN_ZONES if in_zones else {})
        more = _ZONED if in_zones else _NAIVE
        self.forms = {
            type_: [form.strip() for table in (_FORMS, more) for form in table.get(type_, "").split("|") if form]
            for type_ in self.literals
        }
        for type_ in _ORDERED:
            self.forms["bool"] += [
                f"{{{type_}}} {sign} {{{type_}}}" for sign in pick.sample(["<", ">=", "==", "!="], 2)
            ]
            self.forms[type_].append(f"{pick.choice(['min', 'max'])}({{{type_}}}, {{{type_}}})")
        given = [*pick.choices(["int", "date", *_ORDERED], k=3), *["timezone"] * in_zones]
        self.variables = {f"v{at}": type_ for at, type_ in enumerate(given)}
        parameters = ", ".join(f"{name}: {type_}" for name, type_ in self.variables.items())
        self.returns = pick.choice(["int", "bool", "str", *_ORDERED])
        body = [*(line for _ in range(3) for line in self.statement()), f"return {self.expression(self.returns, 2)}"]
        lines = [HEADER, "@lean_verified", f"def program({parameters}) -> {self.returns}:"]
        self.text = "\n".join([*lines, *(f"    {line}" for line in body)]) + "\n"

    def statement(self):
        name, type_ = self.pick.choice(list(self.variables.items()))
        change, result = f"{name} = {self.expression(type_, 2)}", f"return {self.expression(self.returns, 1)}"
        match self.pick.choice(["new", "if", "try", "try", "for"]):
            case "if":
                return [f"if {self.expression('bool', 2)}:", f"    {self.pick.choice([change, result])}"]
            case "try":
                error = self.pick.choice(["ValueError", "OverflowError", "ArithmeticError", "TypeError"])
                return ["try:", f"    {change}", f"except {error}:", f"    {result}"]
            case "for":
                return [f"for _ in range({self.expression('int', 1)} % 4):", f"    {change}"]
        type_ = self.pick.choice(_ORDERED)
        value, name = self.expression(type_, 2), f"v{len(self.variables)}"
        self.variables[name] = type_
        return [f"{name} = {value}"]

    def expression(self, type_, depth):
        if depth > 0 and self.pick.random() < 0.75:
            return f"({self.pick.choice(self.forms[type_]).format_map(_Operands(self, depth - 1))})"
        named = [name for name, held in self.variables.items() if held == type_]
        return self.pick.choice(named if named and self.pick.random() < 0.8 else self.literals[type_])


class _Operands:
    def __init__(self, program, depth):
        self.program, self.depth = program, depth

    def __getitem__(self, type_):
        return self.program.expression(type_, self.depth)
