"""Recover a made-up tag from nothing but how many lines a comparison runs: `python recover_tag.py`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "src"))

from billing.tokens import quick_match, steady_match

TAG = bytes.fromhex("5e1f09c4a7d3b862")


def lines_run(compare, guess):
    lines = 0

    def count(frame, event, arg):
        nonlocal lines
        lines += event == "line" and frame.f_code is compare.__code__
        return count

    sys.settrace(count)
    compare(TAG, guess)
    sys.settrace(None)
    return lines


def recover(compare):
    """At each position, keep the byte that makes the comparison run longest."""
    known = b""
    while len(known) < len(TAG):
        guesses = [known + bytes([byte]) for byte in range(256)]
        known = max(guesses, key=lambda start: lines_run(compare, start.ljust(len(TAG), b"\0")))
    return known


if __name__ == "__main__":
    for compare in (quick_match, steady_match):
        found = recover(compare)
        print(f"{compare.__name__}: {found.hex()}, {'the tag' if found == TAG else 'not the tag'}")
