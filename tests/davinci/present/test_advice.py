import tilesense
from tests.support import arguments, codes


def test_the_headline_has_the_guess_its_colour_and_its_chance():
    advice = tilesense.solve("me: b1 w4 b6 w10\nann: b? w3 b? w8\ndrawn: b9").advice
    told = arguments(advice.headline, "davinci-guess-colour-and-chance")
    assert (told["place"], str(told["value"]), told["colour"]) == (advice.slot, advice.value, "black")
    assert told["chance"] == advice.chance
    assert "_colour" not in advice.to_json()


def test_a_stop_names_the_guess_that_it_passes_up():
    advice = tilesense.solve("me: b1* w4 b9* w10\nann: b? w? b? w11\ndrawn: b6\ncan-stop: yes").advice
    assert advice.action == "stop"
    assert str(arguments(advice.reason, "davinci-guess-passed-up")["guess"]) == f"{advice.slot}={advice.value}"


def test_each_reason_is_true_of_its_guess():
    seen = set()
    for seed in range(4):
        game = tilesense.deal("davinci", seed=seed)
        while not game.over:
            analysis = tilesense.solve(game.view(game.turn))
            said, shortfall = codes(analysis.advice.reason), analysis.likeliest.chance - analysis.advice.chance
            assert "davinci-none-likelier" not in said or shortfall < 1e-9
            assert "davinci-guess-pays-later" not in said or shortfall > 1e-9
            assert "davinci-guess-certain" not in said or analysis.advice.chance > 1 - 1e-9
            seen |= said
            game = game.after(analysis.move)
    assert {"davinci-none-likelier", "davinci-guess-certain", "davinci-guess-read"} <= seen
