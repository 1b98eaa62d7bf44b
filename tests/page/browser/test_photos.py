"""From the camera to the steps of a play."""

from tests.page.browser.test_fit import FAULTS
from tests.support import EXAMPLES, ROOT

MARKED = """() => [...document.querySelectorAll("canvas.photo")]
  .map(({ does }) => does.marks.filter((each) => each.style === "moved").length)"""
SPOT_OF = """(name) => {
  const canvas = document.querySelector("canvas.photo");
  const { view: [left, top, right], marks } = canvas.does;
  const [[x, y], , [toX, toY]] = marks.find((each) => each.tile === name).outline;
  const box = canvas.getBoundingClientRect();
  const scale = box.width / (right - left);
  return [box.x + ((x + toX) / 2 - left) * scale, box.y + ((y + toY) / 2 - top) * scale];
}"""
ANNS_TURN = "players: me, Ann\ntable: r4-7, k10 b10 o10, b1 j b3\nrack: k2\nopened: yes\nmoves:\nme draws k1\n"


def choose(user, button, file):
    if button not in user.taps:
        user.tap("dialog photo")
    with user.page.expect_file_chooser() as chooser:
        user.tap(button)
    assert (chooser.value.element.get_attribute("capture") is None) == button.startswith("gallery")
    chooser.value.set_files(file)


def take(user, kind):
    choose(user, f"photo {kind}", EXAMPLES / f"photos/{kind}.jpg")
    user.wait_for("canvas.photo")


def test_two_photos_give_a_play_that_is_drawn_on_them_and_neither_is_stored(user):
    user.tap("new rummikub")
    take(user, "rack")
    user.page.touchscreen.tap(*user.page.evaluate(SPOT_OF, "o13"))
    user.wait()
    assert user.page.evaluate(FAULTS) == []
    user.tap("photo-fix o1", "photo-use")
    take(user, "table")
    user.tap("photo-use", "start", "opened yes", "mover me")
    assert user.table == ["b1 j=b2 b3", "k10 b10 o10 r10", "r4-8"]
    assert sorted(user.rack) == ["b4", "b9", "k11", "k12", "k2", "o1", "o3", "r6"]
    user.tap("step 1")
    assert user.page.evaluate(MARKED) == [2, 0]
    assert user.page.evaluate("JSON.stringify([localStorage, sessionStorage]).length") < 5000
    user.reload()
    assert (user.page.evaluate(MARKED), "step 2" in user.taps) == ([], True)


def test_an_opponents_move_is_photographed_after_a_wrong_file(user):
    user.paste(ANNS_TURN)
    choose(user, "gallery table", ROOT / "README.md")
    user.wait_for("dialog .notice :text('JPEG')")
    take(user, "table")
    user.tap("photo-use")
    assert (user.table, len(user.moves)) == (["b1 j=b2 b3", "k10 b10 o10 r10", "r4-8"], 2)


def test_a_photo_is_not_used_once_its_turn_has_passed(user):
    user.paste(ANNS_TURN)
    uploads = []
    user.page.route("**/api/page/photo?*", lambda upload: uploads.append(upload))
    with user.page.expect_request("**/api/page/photo?*"):
        choose(user, "gallery table", EXAMPLES / "photos/table.jpg")
    user.tap("dialog", "draw")
    uploads[0].continue_()
    user.wait_for("#notice :text('not used')")
    assert (user.moves[-1], "photo-use" in user.taps) == ("Ann draws", False)
