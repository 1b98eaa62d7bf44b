"""Outside a game's own folders, no code asks which game it has."""

import ast

import pytest

import tilesense
from tests.support import ROOT
from tilesense.core import GAMES

# Photos show Rummikub tiles alone.
OWN_FOLDERS = {*GAMES, "vision"}
PUBLIC_NAMES = [name for name, home in tilesense._IN_A_PACKAGE.items() if home.split(".")[0] in OWN_FOLDERS]


def names_of_a_game(tree):
    """The names under which this module knows a game, or anything in one."""
    found = set()
    for node in ast.walk(tree):
        for name in node.names if isinstance(node, ast.ImportFrom) else ():
            is_public = node.module == "tilesense" and name.name in PUBLIC_NAMES
            if is_public or {*node.module.split("."), name.name} & set(GAMES):
                found.add(name.asname or name.name)
    return found | {f"tilesense.{name}" for name in (*GAMES, *PUBLIC_NAMES)}


def questions_in(source):
    """Each comparison with a game's name, and each test for one of a game's types."""
    tree = ast.parse(source)
    of_a_game = names_of_a_game(tree)

    def names_a_game(node):
        is_one_of_several = isinstance(node, ast.Tuple | ast.List | ast.Set) and any(map(names_a_game, node.elts))
        return is_one_of_several or (isinstance(node, ast.Constant) and node.value in GAMES)

    def has_its_type(node):
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute))
        return any(ast.unparse(each) in of_a_game for each in names)

    def asks(node):
        match node:
            case ast.Compare():
                return any(map(names_a_game, [node.left, *node.comparators]))
            case ast.MatchValue():
                return names_a_game(node.value)
            case ast.Call(func=ast.Name(id="isinstance"), args=[_, kind]) | ast.MatchClass(cls=kind):
                return has_its_type(kind)
        return False

    return [ast.unparse(node) for node in ast.walk(tree) if asks(node)]


def questions_under(root):
    files = (path for top in ("solver", "page", "cli") for path in (root / top).rglob("*.py"))
    shared = (path for path in files if not OWN_FOLDERS & set(path.relative_to(root).parts))
    return sorted((path.name, question) for path in shared for question in questions_in(path.read_text("utf-8")))


def test_shared_code_does_not_ask():
    assert questions_under(ROOT) == [
        # Only Rummikub has scores, and any other game is refused.
        ("api.py", "reader.game_of(parsed) == 'rummikub'"),
        # This tells a row of tiles from one tile.
        ("widgets.py", "isinstance(part, rummikub.Tiles)"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "position.game != 'davinci'",
        "game in ('rummikub',)",
        "match game:\n    case 'rummikub': pass",
        "from tilesense import Play as Best\nisinstance(answer, Best)",
        "from tilesense.davinci import Hit\nisinstance(move, int | Hit)",
        "isinstance(answer, tilesense.Analysis)",
        "from tilesense import rummikub\nmatch move:\n    case rummikub.Lay(): pass",
    ],
)
def test_each_way_of_asking_is_seen(source):
    assert len(questions_in(source)) == 1
