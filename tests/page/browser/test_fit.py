"""Every screen fits, and speaks the browser's language."""

import re

import pytest

from tests.page.browser import tour

FAULTS = """() => {
  const faults = [];
  const name = (each) => each.dataset.tap ?? each.id ?? each.className;
  for (const each of document.querySelectorAll("html, header > *, main > section, footer > *, .keypad, .dialog-body")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${name(each)} scrolls sideways`);
  }
  for (const each of document.querySelectorAll("#actions button, .keypad button, .keys button, .undo, .menu, #say")) {
    const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
    if (!each.offsetParent) continue;
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) faults.push(`${name(each)} is outside`);
    if (each.matches("button") && Math.min(width, height) < 43.9) faults.push(`${name(each)} is small`);
  }
  if (document.querySelector("#board").clientHeight < 100) faults.push("no room for the table");
  return faults;
}"""
# Names, notation, and the languages' own names.
NOT_CHINESE = re.compile(r"Tilesense|English|Ann|Bob|Cy|XP|\b[A-Za-z]\b")
SHOWS_NOTATION = {"errors", "share"}


def large_text(user):
    user.page.evaluate("document.documentElement.style.fontSize = '24px'")


@pytest.mark.parametrize(
    ("locale", "width", "height", "prepare"), [("en-GB", 360, 640, large_text), ("zh-TW", 667, 360, None)]
)
def test_every_screen_fits(visitor, locale, width, height, prepare):
    user = visitor(locale=locale, viewport={"width": width, "height": height})
    if prepare:
        prepare(user)
    for screen in tour.everything(user):
        assert (screen, user.page.evaluate(FAULTS)) == (screen, [])
        if locale != "en-GB" and screen not in SHOWS_NOTATION:
            shown = NOT_CHINESE.sub("", re.sub(r"[^ -~]", " ", user.page.inner_text("body")))
            assert (screen, re.findall("[A-Za-z]+", shown)) == (screen, [])


def test_long_names_and_a_full_rack_move_no_control(user):
    names = [letter * 40 for letter in "ABC"]
    user.paste(f"players: me, {', '.join(names)}\nrack: k1-13 b1-13 o1-13\nmoves:\nme draws r1\n")
    assert user.page.evaluate(FAULTS) == []


def test_the_language_follows_the_browser_until_one_is_chosen(visitor):
    user = visitor(locale="zh-CN")
    assert "达芬奇密码" in user.sees("board")
    user.tap("language zh-Hant")
    user.reload()
    assert ("達文西密碼" in user.sees("board"), user.page.get_attribute("html", "lang")) == (True, "zh-Hant")
