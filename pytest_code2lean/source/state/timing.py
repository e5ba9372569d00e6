"""Whether a piece of code has run for the last time once its module is imported."""

import ast

from pytest_code2lean.source.state.names import Names
from pytest_code2lean.source.state.syntax import Place, in_main_block


def runs_at_import(names: Names, place: Place, inside: tuple[Place, ...] = ()) -> bool:
    """A private function does, if all that is ever done with it is to call it, or decorate with it, at import."""
    function = place.function
    if function is None or function in inside:
        return not in_main_block(place)
    node = function.node
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or not isinstance(function.scope.node, ast.Module):
        return False
    mentions = names.mentions(function) if node.name.startswith("_") else []
    return bool(mentions) and all(
        each.source is place.source
        and (each.call or each.node in getattr(each.parent.node, "decorator_list", ()))
        and runs_at_import(names, each, (*inside, function))
        for each in mentions
    )
