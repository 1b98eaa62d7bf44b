"""A photo within a game: the move that it shows, and the tiles that a play moves."""

import io

import pytest
from PIL import Image

import tilesense
from tests.vision.pictures import Table, photo
from tilesense import rummikub
from tilesense.vision import Spot, draw_steps, interpret, move_shown, steps_in

GAME = tilesense.read("players: ann, me\ntable: r4-8, k9 b9 j=r9\nrack: k1 k2\nopened: yes\nracks: ann=9")


def move(*rows, player="ann"):
    return move_shown(interpret([photo("table", *rows)], game=GAME), GAME, player)


def test_a_rearrangement_is_one_move():
    lay = move("k9 j b9", "r4 r5 r6", "r6 r7 r8")
    assert (lay.player, lay.tiles.names) == ("ann", ("r6",))
    assert sorted(map(str, rummikub.after(GAME, lay).table)) == ["k9 b9 j=r9", "r4-6", "r6-8"]


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (["r4 r5 r6 r7 r8", "k9 b9 j"], "scan-move-nothing-new"),
        (["r4 r5 r6 r7 r8 r9"], "scan-move-lacks-tiles"),
        (["r4 r5 r6 r7 r8", "k9 b9 j", "o1 o2"], "scan-move-not-melds"),
    ],
)
def test_a_photo_that_shows_no_move(rows, code):
    with pytest.raises(tilesense.ImpossibleError) as caught:
        move(*rows)
    assert caught.value.code == code


def test_the_move_must_be_possible_in_the_game():
    with pytest.raises(tilesense.ImpossibleError, match="k1"):
        move("r4 r5 r6 r7 r8", "k9 b9 j", "k1 b1 o1", "k1 b1 o1")


def steps(table, rack):
    scan = interpret([photo("table", *table), photo("rack", rack)])
    return steps_in(scan, tilesense.solve(scan.position))


def test_of_two_copies_the_step_takes_the_right_one():
    (step,) = steps(["r5 r6 r7", "k7 b7 o7 r7"], "k1 r8")
    assert (step.moved, step.joined) == ((Spot(1, 1),), (Spot(0, 0), Spot(0, 1), Spot(0, 2)))
    (step,) = steps(["b5 b6 b7", "k7 b7 o7 r7"], "b8 b9 k7 o7")[-1:]
    assert Spot(0, 2) not in step.moved


def test_a_freed_joker_is_followed_from_step_to_step():
    swap, make = steps(["r4 j r6"], "r5 k1 k2")
    assert (swap.moved, swap.freed) == ((Spot(1, 0),), (Spot(0, 1),))
    assert make.moved == (Spot(0, 1), Spot(1, 1), Spot(1, 2))


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_of_a_whole_game_move_just_the_played_tiles_off_the_rack(seed):
    game = tilesense.deal("rummikub", players=2, seed=seed)
    for _ in range(24):
        view = game.view(game.turn)
        play = tilesense.solve(view)
        rows = [" ".join(tile.bare.name for tile in meld) for meld in reversed(view.table)]
        scan = interpret([photo("table", *rows), photo("rack", " ".join(map(str, view.rack)))])
        moved = {spot for step in steps_in(scan, play) for spot in step.moved if spot.photo == 1}
        assert sorted(spot.seen_in(scan).tile.name for spot in moved) == sorted(play.played)
        game = game.after(play.move)
        if game.over:
            break


def test_a_rack_needs_no_photo_but_a_table_must_match():
    play = tilesense.solve("table: r4-6\nrack: r7")
    (step,) = steps_in(interpret([photo("table", "r4 r5 r6")]), play)
    assert (step.moved, len(step.joined)) == ((), 3)
    with pytest.raises(tilesense.ImpossibleError):
        steps_in(interpret([photo("table", "b4 b5 b6")]), play)


def test_only_the_moved_tiles_are_drawn_on():
    scan = interpret([photo("table", "r4 r5 r6"), photo("rack", "k1 b2 o3 k4 b5 r7")])
    blank = Table(surface="white").file("PNG")
    picture = Image.open(io.BytesIO(draw_steps(scan, tilesense.solve(scan.position), [blank, blank], "PNG")))
    scale = picture.width / 900

    def is_marked(x):
        return picture.getpixel((x * scale, picture.height / 2 + 142 * scale)) != (255, 255, 255)

    assert [is_marked(each.centre[0]) for each in scan.photos[1].tiles] == [False] * 5 + [True]
