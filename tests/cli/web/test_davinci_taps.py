"""What Da Vinci Code taps do to the text, without a browser."""

import pytest

import tilesense
from tests.davinci.support import rival_game
from tilesense.davinci import Drew, Hit, Missed, Number
from tilesense_cli.web import davinci, page


def view(text, **tap):
    return page.view(page.Ask(text=text, game="davinci", tap=tap or None))


def entry_for(move):
    """All that a user who saw this move would tap."""
    entry = {"player": move.player, "verb": str(move).split()[1]}
    if isinstance(move, Drew):
        return entry | {"tile": str(move.tile).rstrip("?")}
    if isinstance(move, Hit | Missed):
        entry |= {"slot": move.target, "number": str(Number(move.number))}
    if isinstance(move, Missed):
        entry["tile"] = str(move.shown)
    return entry if isinstance(move, Hit) else entry | {"at": move.at}


def offered(prompt):
    yield from (choice["move"] for choice in (*prompt["choices"], *prompt.get("numbers", ())))
    yield from prompt.get("tiles", {}).values()
    yield from ({**prompt["entry"], "slot": slot} for slot in prompt.get("targets", ()))


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, "numbers=0-5 dashes"), (3, "numbers=0-7"), (2, "numbers=0-5 dashes no-dash-in-deal white-first")],
)
def test_a_whole_game_can_be_tapped(players, rules):
    end = rival_game(players, 1, rules)[-1].view("ann")
    shown = view(str(end.history.start))
    for move in end.history.moves:
        truth, prompt = entry_for(move), shown["board"]["prompt"]
        for _ in truth:
            if prompt:
                tapped = next(entry for entry in offered(prompt) if entry.items() <= truth.items())
                shown = view(shown["text"], op="move", move=tapped)
                prompt = shown["prompt"]
        assert (prompt, shown["problems"]) == (None, [])
    assert tilesense.read(shown["text"]) == end
    assert shown["waiting"].code == ("davinci-you-win" if end.winners == ("me",) else "davinci-they-win")


def test_misses_follow_their_tiles_in_the_set_up():
    shown = view("ann: b? w? w?\nmiss: ann.3=5", op="remove", index=0, at=0)
    assert "miss: ann.2=5" in shown["text"]
    assert "miss: ann.3=5" in view(shown["text"], op="tile", index=0, tiles=["b?"], mirrored=True)["text"]


@pytest.mark.parametrize(("rules", "row"), [("", "me: b1 b4 w4"), ("white-first", "me: b1 w4 b4")])
def test_own_tiles_sort_themselves(rules, row):
    text = f"rules: {rules}\nme:\nann:"
    for tile in ("w4", "b1", "b4"):
        text = view(text, op="tile", index=0, tiles=[tile])["text"]
    assert row in text.splitlines()


@pytest.mark.parametrize("option", [rule.option for rule in davinci.HOUSE_RULES])
def test_a_switch_writes_its_option(option):
    shown = view("me: b1\nann: w?\n", op="rule", name=option)
    assert shown["text"] == f"rules: {option}\nme: b1\nann: w?\n"
    assert view(shown["text"], op="rule", name=option)["text"] == "me: b1\nann: w?\n"


def test_the_marks_of_later_tiles_go_with_their_rule():
    shown = view("rules: dashes no-dash-in-deal\nann: b? w?+", op="rule", name="no-dash-in-deal")
    assert tilesense.read(shown["text"]) == tilesense.read("rules: dashes\nann: b? w?")


@pytest.mark.parametrize("name", ["me", "rack", "drawn", "moves", "我"])
def test_a_key_cannot_be_a_name(name):
    shown = view("me: b1\nann: w?", op="rename", index=1, name=name)
    assert (shown["refused"], shown["problems"][0]["code"]) == (True, "davinci-name-is-a-key")
