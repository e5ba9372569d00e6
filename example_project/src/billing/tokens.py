"""Checking the tag on a payment link. Both comparisons give the same answers, and one of them gives the tag away."""


def quick_match(tag: bytes, guess: bytes) -> bool:
    """Do not use this: it runs for longer the more of the guess is right."""
    if len(tag) != len(guess):
        return False
    for i in range(len(tag)):  # noqa: SIM110
        if tag[i] != guess[i]:
            return False
    return True


def steady_match(tag: bytes, guess: bytes) -> bool:
    if len(tag) != len(guess):
        return False
    wrong = 0
    for i in range(len(tag)):
        wrong |= tag[i] ^ guess[i]
    return wrong == 0
