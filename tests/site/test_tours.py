"""What is tested against `serve`, against the site."""

# ruff: noqa: F401
from tests.page.browser.test_fit import test_every_screen_fits
from tests.page.browser.test_games import test_a_round_of_rummikub_to_its_score
from tests.page.browser.test_keeping import (
    test_a_link_opens_the_position_and_a_download_opens_again,
    test_all_games_go_into_one_file_and_come_back,
)
from tests.page.browser.test_photos import test_two_photos_give_a_play_that_is_drawn_on_them_and_neither_is_stored
from tests.page.browser.test_practice import (
    test_a_retry_outlasts_a_reload_and_leaves_the_game_alone,
    test_the_computers_moves_are_kept_and_undone_with_mine,
)
