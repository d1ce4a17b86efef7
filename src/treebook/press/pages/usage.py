"""Which recorded values a page's placeholders name."""

from collections.abc import Iterable, Iterator
from typing import Any

from jinja2 import nodes

from treebook.press.record.values import Values, child_name

Chain = tuple[Any, ...]  # a name, then the keys that lead into its value


def _chain(node: nodes.Node) -> Chain:
    """Return (a, b, 0) for `a.b[0]`, and nothing for any other expression."""
    if isinstance(node, nodes.Name):
        return (node.name,)
    if isinstance(node, nodes.Getattr) and (head := _chain(node.node)):
        return (*head, node.attr)
    if isinstance(node, nodes.Getitem) and (head := _chain(node.node)):
        match node.arg:
            case nodes.Const(value=str() | int() as key):
                return (*head, key)
            case nodes.Neg(node=nodes.Const(value=int() as from_end)):
                return (*head, -from_end)
    return ()


def chains(node: nodes.Node) -> Iterator[Chain]:
    if chain := _chain(node):
        yield chain
        return
    for child in node.iter_child_nodes():
        yield from chains(child)


def outer_chains(template: nodes.Template) -> tuple[set[Chain], set[str]]:
    """The chains that may start at a lesson's value, and the names that the text sets.

    After `<% set loans = … %>`, that name no longer means the lesson `loans`.
    """
    found: set[Chain] = set()
    own: set[str] = set()
    for node in template.body:
        read = node.node if isinstance(node, nodes.Assign) else node
        found |= {chain for chain in chains(read) if chain[0] not in own}
        if isinstance(node, nodes.Assign):
            own |= {chain[0] for chain in chains(node.target)}
    return found, own


def terms(expression: nodes.Node) -> Iterator[tuple[str, Chain]]:
    """Each value that an expression names: as it is written, and as a chain of keys."""
    called = [
        _chain(call.node)
        for call in nodes.Tuple([expression], "load").find_all(nodes.Call)
    ]
    for chain in chains(expression):
        if chain not in called:
            name = chain[0]
            for key in chain[1:]:
                name = (
                    child_name(name, key) if isinstance(key, str) else f"{name}[{key}]"
                )
            yield name, chain


def named_values(
    named: Iterable[Chain], lesson: str, values: dict[str, Values]
) -> Iterator[str]:
    for chain in named:
        name, *keys = [lesson, *chain] if chain[0] in values.get(lesson, {}) else chain
        if name in values:
            value = values[name]
            for key in keys:
                if not isinstance(value, dict) or key not in value:
                    break
                name, value = child_name(name, key), value[key]
            yield name
