"""A signature for testing alone, where some of the types have no model."""

from __future__ import annotations

import contextlib
import inspect
import types
from dataclasses import replace
from typing import Any

from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.imports import type_hints
from pytest_code2lean.source.signature import BadSignature, Signature, annotation_of
from pytest_code2lean.source.untyped import annotation_for, signature_of


def partial_signature(mark: Mark) -> Signature | None:
    """None if every type has a model. Raises `Unsupported` or `BadContract`."""
    try:
        signature_of(mark)
    except BadSignature as error:
        return _callable(error.partial)
    return None


def loose_signature(mark: Mark) -> Signature:
    return partial_signature(mark) or signature_of(mark)


def _callable(signature: Signature) -> Signature:
    """What has no model is of type `NEVER`, and `**kwargs` is a dict."""
    kinds = {name: each.kind for name, each in signature.python.parameters.items()}
    parameters = (
        replace(
            each,
            keyword_only=kinds[each.name] >= inspect.Parameter.KEYWORD_ONLY,
            is_starred=kinds[each.name] is inspect.Parameter.VAR_POSITIONAL,
        )
        for each in signature.parameters
    )
    return replace(signature, parameters=tuple(parameters))


def annotations_of(mark: Mark, signature: Signature) -> dict[str, Any]:
    """Of those parameters that have one, in `types=`, in the function, or by way of the fixtures."""
    function, found = unwrap(mark.function), {}
    scope = mark.namespace if isinstance(mark.namespace, dict) else function.__globals__
    stated = type_hints(types.SimpleNamespace(__annotations__=dict(mark.types or {})), scope)
    for each in signature.parameters:
        if each.name in stated:
            found[each.name] = (
                types.GenericAlias(tuple, (stated[each.name], ...)) if each.is_starred else stated[each.name]
            )
        elif each.name in signature.stated:
            found[each.name] = annotation_for(each.type)
        else:
            with contextlib.suppress(Refusal):
                found[each.name] = annotation_of(function, each.name)
    return found
