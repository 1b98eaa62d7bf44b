"""A small bot for each game, played against Tilesense's advice. Run it with `python examples/bot.py`."""

import tilesense
from tilesense import DaVinciMove, DaVinciPosition, Draw, Lay, RummikubMove, RummikubPosition


def hoarder(view: RummikubPosition) -> RummikubMove:
    """Keeps its jokers and, once it has opened, waits for a play of three tiles or more."""
    jokers = [tile for tile in view.rack if tile.is_joker]
    play = tilesense.solve(view)
    if not play.goes_out:
        play = tilesense.solve(view, hold=jokers)
    move = play.move
    if isinstance(move, Lay) and view.pool and len(move.tiles) < min(3, len(view.rack)):
        return Draw("me")
    return move


def gambler(view: DaVinciPosition) -> DaVinciMove:
    """Names the likeliest tile, and never stops."""
    return tilesense.solve(view, advice=False).move


def main() -> None:
    rummikub = tilesense.deal("rummikub", players=["bot", "ann"], seed=1)
    while not rummikub.over:
        view = rummikub.view(rummikub.turn)
        rummikub = rummikub.after(hoarder(view) if rummikub.turn == "bot" else tilesense.solve(view).move)
    print("Rummikub:", *rummikub.winners, rummikub.scores.totals)

    davinci = tilesense.deal("davinci", players=["bot", "ann"], seed=1)
    while not davinci.over:
        rows = davinci.view(davinci.turn)
        davinci = davinci.after(gambler(rows) if davinci.turn == "bot" else tilesense.solve(rows).move)
    print("Da Vinci Code:", *davinci.winners)


if __name__ == "__main__":
    main()
