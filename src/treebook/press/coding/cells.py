"""Which of a page's earlier samples a sample needs, judged by the names that they use."""

import ast
import functools
import re
import symtable
import sys
from collections.abc import Sequence

IN_THE_BROWSER = {"numpy", *sys.stdlib_module_names}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
GENERATOR = re.compile(r"\b(default_rng|RandomState|Random)\(")


def bound_names(node: ast.AST) -> set[str]:
    """The names that a statement binds in its own scope."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {node.id}
        case ast.comprehension() | ast.Lambda():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound_names(child)}


class Names:
    """What one cell does with the names that all cells share."""

    def __init__(self, code: str) -> None:
        self.binds: set[str] = set()
        self.reads: set[str] = set()  # before it binds them itself
        self.reads_when_called: set[str] = set()
        self.changes: set[str] = set()
        self.generators: set[str] = set()  # of random numbers: any use changes one
        self.imports: set[str] = set()
        try:
            module = ast.parse(code)
            self._visit(module)
        except (SyntaxError, ValueError):  # Running the cell will report it.
            return
        for node in ast.walk(module):
            if isinstance(node, ast.Import):
                self.imports |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                self.imports.add((node.module or "").partition(".")[0])

    def _visit(self, node: ast.AST) -> None:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Lambda():
                self.reads_when_called |= _from_outside(node)
                self.reads |= _from_outside(node) - self.binds - bound_names(node)
                children = []
            case _ if isinstance(node, COMPREHENSIONS):
                self.reads |= _from_outside(node) - self.binds
                children = []
            case ast.Name(ctx=ast.Load()) | ast.AugAssign(target=ast.Name()):
                self.reads |= {_base(getattr(node, "target", node))} - self.binds
            case ast.Assign() | ast.AnnAssign():
                children.reverse()  # The value is worked out first.
                if GENERATOR.match(ast.unparse(node).partition("random.")[2]):
                    self.generators |= bound_names(node)
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store())
            ):
                self.changes.add(_base(node))
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                self.changes.add(_base(method))
        for child in children:
            self._visit(child)
        if isinstance(node, ast.Name) or not children:
            self.binds |= bound_names(node)


names_in = functools.lru_cache(maxsize=512)(Names)


def _from_outside(scope: ast.AST) -> set[str]:
    """The shared names that a function or comprehension reads, by Python's own rules."""
    names, tables = set(), [symtable.symtable(ast.unparse(scope), "", "exec")]
    for table in tables:
        tables += table.get_children()
        symbols = table.get_symbols()
        names |= {s.get_name() for s in symbols if s.is_referenced() and s.is_global()}
    return names


def _base(node: ast.AST) -> str:
    """The `a` of `a.b[c]`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def needed(earlier: Sequence[str], code: str) -> list[int]:
    """The positions of the earlier cells that must run, in order, before `code` does."""
    cells = [names_in(text) for text in [*earlier, code]]
    chosen, more = set[int](), {len(earlier)}
    while not more <= chosen:
        chosen |= more
        for at in chosen:
            late = (cells[other].reads_when_called for other in chosen if other < at)
            for name in cells[at].reads.union(*late):
                more.update(_sources(cells[:at], name))
    return sorted(chosen)[:-1]


def _sources(cells: Sequence[Names], name: str) -> list[int]:
    """The last cell that binds a name, and those after it that change its value."""
    found: list[int] = []
    for at, cell in enumerate(cells):
        if name in cell.binds:
            found = [at]
        elif found:
            draws = name in cells[found[0]].generators and name in cell.reads
            found += [at] if draws or name in cell.changes else []
    return found


def missing_libraries(earlier: Sequence[str], code: str) -> set[str]:
    """What the browser's Python lacks, to run a cell and the cells that it needs."""
    texts = [code, *(earlier[at] for at in needed(earlier, code))]
    return {name for text in texts for name in names_in(text).imports} - IN_THE_BROWSER
