"""Find messages, and prose that should be one, in Python source."""

import ast
import builtins
import re
import string
from dataclasses import dataclass

from tests.support import ROOT

FILES = sorted(path for folder in ("solver", "page", "cli") for path in (ROOT / folder).rglob("*.py"))

_TEMPLATES = {"message": 1, "plural": 2}
_SPEAKERS = {"print", "echo", "secho", "line", "numbered", "ask", "Problem", "Verdict", "Explanation"}
_HELP = {"help", "short_help"}
_NOT_WORDS = {"style"}
# Two words in a row, or a capitalised word that ends a sentence or a label.
_PROSE = re.compile(r"[A-Za-z]{2},? [A-Za-z]{2}|\b[A-Z][a-z]+[.:!?]")
_STYLE = re.compile(r"((bold|dim|italic|red|green|yellow|cyan) ?)+")


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def calls_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def places_in(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


@dataclass
class MessageCall:
    node: ast.Call

    @property
    def _literals(self):
        return self.node.args[: 1 + _TEMPLATES[name_of(self.node)]]

    @property
    def is_literal(self):
        return len(self._literals) > _TEMPLATES[name_of(self.node)] and all(map(is_text, self._literals))

    @property
    def code(self):
        return self._literals[0].value

    @property
    def templates(self):
        return tuple(each.value for each in self._literals[1:])

    @property
    def flaw(self):
        if not self.is_literal:
            return "the code and the templates must be literals"
        if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", self.code):
            return "a code is lower-case words joined by hyphens"
        # A plural has its count whether or not it shows it, and its singular may leave other places out.
        count = {"count"} if name_of(self.node) == "plural" else set()
        places = count.union(*map(places_in, self.templates))
        given = count.union(keyword.arg for keyword in self.node.keywords)
        return None if places == given else f"places and keywords differ in {sorted(map(str, places ^ given))}"


def messages_in(tree):
    return [MessageCall(call) for call in calls_in(tree) if name_of(call) in _TEMPLATES]


def prose_in(tree):
    """Each (line, text) that reaches a person without being a message."""
    found = set()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    for scope in (tree, *functions):
        variables = _assigned(tree.body) | _assigned(ast.walk(scope) if scope is not tree else ())
        for call in calls_in(scope):
            for spoken in _spoken(call):
                found.update(_prose(spoken, variables))
    for function in functions:
        # Click shows a command's docstring as its help.
        is_command = any(name_of(call) in ("command", "group") for d in function.decorator_list for call in calls_in(d))
        if is_command and ast.get_docstring(function):
            found.add((function.lineno, ast.get_docstring(function)))
    return sorted(found)


def _assigned(nodes):
    values = {}
    for node in nodes:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                values.setdefault(getattr(target, "id", None), []).append(node.value)
    return values


def _spoken(call):
    """Python's own errors are for programmers, and are no messages."""
    name = name_of(call)
    if name in _SPEAKERS or (name.endswith("Error") and not hasattr(builtins, name)):
        return [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg not in _NOT_WORDS)]
    return [keyword.value for keyword in call.keywords if keyword.arg in _HELP]


def _prose(node, variables):
    if is_text(node):
        if _PROSE.search(node.value) and not _STYLE.fullmatch(node.value):
            yield node.lineno, node.value
    elif isinstance(node, ast.Name):
        others = {name: values for name, values in variables.items() if name != node.id}
        for value in variables.get(node.id, ()):
            yield from _prose(value, others)
    elif isinstance(node, ast.Call):
        # What another function makes of its arguments cannot be told here, but these only pass text on.
        if name_of(node) in ("join", "format", "str", "printable", "sentences", "Text", "assemble"):
            for child in (node.func, *node.args):
                yield from _prose(child, variables)
    elif not isinstance(node, ast.Compare):
        for child in ast.iter_child_nodes(node):
            yield from _prose(child, variables)
