"""The package's names: one with an underscore is private to its module, and no class shares one."""

import ast
from collections import Counter
from pathlib import Path

import spider_widget

PACKAGE = Path(spider_widget.__file__).parent
NAMED_TUPLE = {"_asdict", "_fields", "_make", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in NAMED_TUPLE


def foreign_names(source):
    """The private names that a module imports, or uses on an object without defining them."""
    defined, used, imported = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(names=aliases):
                imported.update(alias.name for alias in aliases)
            case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                defined.add(name)
            case ast.Attribute(value=ast.Name(id="self" | "cls"), attr=name, ctx=ast.Store()):
                defined.add(name)
            case ast.Attribute(
                value=ast.Name(id="self" | "cls") | ast.Call(func=ast.Name("super"))
            ):
                pass
            case ast.Attribute(attr=name):
                used.add(name)
    return set(filter(is_private, imported | (used - defined)))


def test_the_check_tells_a_foreign_name_from_an_own_one():
    source = "from a import _b\nself._own = game._session\nother._own"
    assert foreign_names(source) == {"_b", "_session"}


def test_no_module_uses_the_private_names_of_another():
    found = [
        f"{path.relative_to(PACKAGE)}: {name}"
        for path in PACKAGE.rglob("*.py")
        for name in foreign_names(path.read_text(encoding="utf-8"))
    ]
    assert found == []


def test_no_two_classes_have_one_name():
    modules = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(n.name for module in modules for n in module.body if type(n) is ast.ClassDef)
    assert [name for name, times in names.items() if times > 1] == []
