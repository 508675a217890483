"""Sphinx's settings. The sources' folder is the repository, so links are as they are there."""

from typing import Any

from anywidget import AnyWidget
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import inspect, logging

import spider_widget
from spider_widget import gym, players, search

project = html_title = "spider-widget"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**"]
exclude_patterns = [".*", "dist", "js"]  # or Sphinx would walk through all that is installed
myst_heading_anchors = 3
smartquotes_action = "D"  # dashes alone, since quoted text is often code

html_theme = "furo"
html_show_copyright = html_copy_source = False

default_role = "py:obj"
autodoc_default_options = {
    "members": True,
    # Members are shown from our own base classes, but not from these.
    "inherited-members": "object,int,str,tuple,list,dict,Enum,BaseException,"
    "Collection,Mapping,Sequence,AnyWidget,DOMWidget,Widget,LoggingHasTraits,HasTraits,"
    "HasDescriptors,Env",
    # Only a notebook program calls these.
    "exclude-members": "comm,model_id,get_state,send_state,set_state",
}
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
napoleon_custom_sections = [("Attributes", "params_style")]
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

MADE_BY_THE_PACKAGE = {
    *("Comparison", "Evaluation", "History", "Position", "Status", "Verdict"),
    *("GameSearchResult", "Node", "Result", "StateGraph", "Stop", "Trace", "Worksheet"),
}


def keep_colons(
    app: Sphinx, kind: str, name: str, member: object, options: object, lines: list[str]
) -> None:
    """Begin with an empty comment, or napoleon takes what comes before a colon for a type."""
    if lines and kind in ("property", "attribute", "data"):
        lines[:0] = ["..", ""]


def skip_fields(app: Sphinx, kind: str, name: str, member: object, *rest: object) -> bool | None:
    """A named tuple's class describes its fields, whose own docstrings say nothing."""
    return str(member.__doc__).startswith("Alias for field number") or None


def arguments(
    app: Sphinx, kind: str, name: str, cls: Any, *rest: object
) -> tuple[str, None] | None:
    """What a class is called with, where autodoc would show the wrong thing."""
    if kind == "class" and cls.__name__ in MADE_BY_THE_PACKAGE:
        return "", None
    if kind == "class" and issubclass(cls, AnyWidget):  # whose `__new__` takes anything
        signature = inspect.signature(cls.__init__, bound_method=True)
        return inspect.stringify_signature(
            signature, show_return_annotation=False, unqualified_typehints=True
        ), None
    return None


def require_every_name(app: Sphinx, environment: BuildEnvironment) -> None:
    """Autodoc passes over a name in silence if it finds no docstring."""
    shown = {name for name, *_ in environment.domains.python_domain.get_objects()}
    for module in spider_widget, search, players, gym:
        for name in {f"{module.__name__}.{name}" for name in module.__all__} - shown:
            logging.getLogger(__name__).warning("%s is not in the reference", name)


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_colons, priority=0)
    app.connect("autodoc-skip-member", skip_fields)
    app.connect("autodoc-process-signature", arguments)
    app.connect("env-check-consistency", require_every_name)
