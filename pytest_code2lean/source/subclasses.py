"""The loaded subclasses of the user's classes."""


def descendants(cls: type) -> list[type]:
    children: list[type] = type.__subclasses__(cls)
    return list(dict.fromkeys(each for child in children for each in (child, *descendants(child))))


def beyond_class(cls: type) -> list[object]:
    """For a fingerprint: all outside a class's own body that reading it as a type depends on."""
    return [*descendants(cls)]
