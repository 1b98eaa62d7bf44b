"""What only a browser can show of a tap."""

GAME = "players: me, Ann\ntable: r4-7, k7 b7 o7\nrack: r8 k1 j\nopened: yes\nmoves:\nAnn draws\n"


def test_a_double_tap_records_one_turn(user):
    user.paste(GAME)
    user.double_tap("accept")
    assert len(user.moves) == 2


def test_a_double_tap_is_two_taps_where_it_records_no_move(user):
    user.tap("new davinci")
    user.keys("b1 w4 b9 w10")
    user.tap("row 1", "facing left")
    user.double_tap("key b?")
    user.double_tap("key w?")
    assert "Ann: b? b? w? w?" in user.text
    user.double_tap("undo")
    assert "Ann: b? b?\n" in user.text


def test_a_double_tap_leaves_a_menu_open(user):
    user.double_tap("dialog menu")
    assert "theme dark" in user.taps


def test_a_tap_before_the_screen_has_changed_is_taken_or_else_named(user):
    def hurried(*names):
        user.page.route("**/api/page/screen", lambda _: None)
        for name in names:
            user.page.touchscreen.tap(*user.spot(name))
        user.page.unroute("**/api/page/screen")
        user.wait()

    user.paste(GAME.replace("me, Ann", "me, Ann, Bob").replace("Ann draws", "me draws k2"))
    hurried("draw", "draw")
    assert (user.moves[1:], "was not used" in user.sees("notice")) == (["Ann draws"], True)
    hurried("undo", "undo")
    assert (len(user.moves), "was not used" in user.sees("notice")) == (1, False)


def test_a_notice_on_opened_text_stays_and_covers_no_tile(user):
    user.paste("Friday night\ntable: r4-6\nrack: k1\nopened: yes\nplayers: me, Ann\nmoves:\nAnn draws")
    assert "Friday night" in user.sees("notice")
    user.tap("pick 0 0")


def test_a_long_rack_is_whole_or_else_scrolls_under_a_swipe(user):
    user.paste("rack: k1-13 b1-13 o1-13 r1\nopened: yes")
    assert user.page.locator("#rack.scrolls").count() == 0
    user.paste("rack: k1-13 b1-13 o1-13 r1-13 k1-13\nopened: yes")
    user.swipe_up("pick -1 30")
    assert (len(user.rack), user.page.evaluate("document.querySelector('#rack').scrollTop") > 0) == (65, True)


def test_back_closes_a_dialog_and_then_the_game(user):
    user.paste(GAME)
    user.tap("dialog menu", "dialog", "dialog moves")
    user.reload()
    user.back()
    assert "accept" in user.taps
    user.back()
    assert "new rummikub" in user.taps
    user.page.go_back()
    assert user.page.url == "about:blank"


def test_a_tile_is_dragged_and_a_joker_takes_the_end_where_it_lands(user):
    user.paste(GAME)
    user.drag("pick 0 3", "pick 1 2")
    user.drag("pick -1 2", "pick 0 0")
    assert user.melds == [["j=r3", "r4", "r5", "r6"], ["k7", "b7", "o7", "r7"]]


def test_tiles_show_before_the_server_answers_and_none_is_lost(user):
    user.tap("new rummikub")
    held = []
    user.page.route("**/api/page/screen", lambda route: held.append(route))
    for name in ("key k3", "key k1", "key k2"):
        user.page.touchscreen.tap(*user.spot(name))
    assert (user.rack, len(held)) == (["k3", "k1", "k2"], 1)
    user.page.unroute("**/api/page/screen")
    user.wait()
    assert "rack: k3 k1 k2\n" in user.text


def test_a_tap_does_not_wait_for_the_solver_and_hangs_up_on_it(user):
    user.is_patient = False
    user.page.route("**/api/page/answer", lambda _: None)
    user.paste(GAME.replace("k1", "k12"))
    with user.page.expect_event("requestfailed", lambda request: request.url.endswith("answer")):
        user.tap("begin draw", "key k2")
    assert user.moves[-1] == "me draws k2"


def test_undo_takes_back_a_tap_of_a_half_entered_move_and_all_of_a_whole_one(user):
    user.paste(GAME + "me draws k2\n")
    user.keys("b1 b2 b3 b4")
    user.tap("undo")
    assert (user.melds[-1], len(user.moves)) == (["b1", "b2", "b3"], 2)
    user.tap("done", "undo")
    assert (len(user.melds), len(user.moves)) == (2, 2)


def test_the_keys_keep_their_places_and_a_dark_one_says_why(user):
    user.tap("new rummikub")
    spots = {tuple(user.spot("key k13"))}
    for number in [*range(1, 12), 1]:
        user.tap(f"key k{number}")
        spots.add(tuple(user.spot("key k13")))
    user.tap("key k1")
    assert (len(spots), len(user.rack), bool(user.sees("notice"))) == (1, 12, True)


def test_the_tiles_of_a_step_glide(visitor):
    user = visitor(reduced_motion="no-preference")
    user.paste("table: r4-8\nrack: r6 k1\nopened: yes")
    user.page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          window.glided = [];
          Element.prototype.animate = function (...how) {
            glided.push(this.dataset.tile);
            return animate.apply(this, how);
          };
        }"""
    )
    user.tap("step 1")
    assert "r8" in user.page.evaluate("glided")


def test_the_keyboard_keeps_its_place(visitor):
    user = visitor(viewport={"width": 1280, "height": 800}, is_mobile=False)
    user.tap("new rummikub")
    user.page.focus('[data-tap="key k1"]')
    for key in ("Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "Control+z"):
        user.page.keyboard.press(key)
        user.wait()
    assert (user.rack, user.page.evaluate("document.activeElement.dataset.tap")) == (["k1", "k2"], "key k3")


def test_a_name_is_only_text(user):
    user.paste("me: b1 w4\n<img src>: b? w?")
    assert ("<img src>" in user.sees("board"), user.page.locator("img").count()) == (True, 0)
