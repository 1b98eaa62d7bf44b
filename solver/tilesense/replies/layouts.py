"""How each chat app begins a post, and the lines that it writes by itself."""

from __future__ import annotations

import re
from typing import NamedTuple

from tilesense.core import vocabulary

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:(?:星期|周|週)[一二三四五六日天]|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)"
_AND_WEEKDAY = rf"(?:,? ?{_WEEKDAY}| ?[(（](?:{_WEEKDAY}|[一二三四五六日])[)）])"
_PLAIN_DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|(?:\d{2,4} ?年 ?)?\d\d? ?月 ?\d\d? ?日"
    rf"|(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?|[今昨前]天|today|yesterday)"
)
_SHORT_DATE = r"\d\d?[-/.]\d\d?(?:[-/.]\d\d)?"
"""Without a time or a weekday beside it, '4/6' or '4-5-10' may be an answer."""
_DATE = rf"(?:(?:{_WEEKDAY},? )?(?:{_PLAIN_DATE}|{_SHORT_DATE}){_AND_WEEKDAY}?|{_WEEKDAY})"
_CLOCK = (
    r"(?:(?:[上中下]午|[早晚]上|[凌清]晨|傍晚|[半深]夜|[ap]m) ?)?\d\d?[:：][0-5]\d(?:[:：][0-5]\d)?"
    r"(?: ?(?:[ap]\.?m\b\.?|[上下]午))?"
)
_DATED = rf"(?:{_DATE}(?:[,，]? *|T| at ){_CLOCK}|{_CLOCK}[,，] ?{_DATE})"
_TIME = rf"(?:{_DATED}|{_CLOCK})"
_STAMP = rf"(?:[\[(（【] ?(?:{_TIME}|{_DATE}) ?[\])）】]|{_TIME}(?!\d))"
_NAME = r"(?P<name>[^:：\t\n]{1,80}?)"
_ANY_NAME = r"(?P<name>[^\t\n]{1,80}?)"
_WORDS = r"(?P<words>.*)"
_LIST_NUMBER = r"\d{1,3}(?:[.)] +|[.．、] ?(?!\d))"


def _pattern(written: str) -> re.Pattern[str]:
    return re.compile(written, re.IGNORECASE)


def one_of(listed: str) -> str:
    """A pattern for words that are listed with commas."""
    return vocabulary.any_of(listed.split(", "))


class Layout(NamedTuple):
    """`head` fits the line that begins a post. It has the `name`, and may have the first `words`.

    Where it finds no name, the line is the app's own. Where only a space parts the two, it finds `both`.
    """

    name: str
    head: re.Pattern[str]
    is_stamped: bool = True
    head_lines: int = 1
    sign: re.Pattern[str] | None = None
    """A line that only this app writes, for a head that says little by itself."""


# 2026-04-06 16:21:03 Amy(12345678)
_QQ_EXPORT = Layout("qq-export", _pattern(rf"{_DATED} +(?P<name>.{{0,80}}?)[(<](?P<account>\d{{5,}}|\S+@\S+)[)>]"))
# 16:21 <tab> Amy <tab> words
_LINE_PHONE = Layout("line-phone", _pattern(rf"{_TIME}\t(?:{_ANY_NAME}\t)?{_WORDS}"))
# [06/04/2026, 16:21:03] Amy: words, and on Android: 06/04/2026, 16:21 - Amy: words
_WHATSAPP = Layout("whatsapp", _pattern(rf"(?:\[{_DATED}\]|{_DATED} [-–]) *(?:{_NAME}[:：])?{_WORDS}"))
# Amy  16:21, or in QQ: Amy: 04-06 16:21:03
_NAME_AND_TIME = Layout("name-and-time", _pattern(rf"{_ANY_NAME}(?:[,:：] *| +)(?:[-–—] )?{_STAMP}[:：]?"))
# WeChat 4 on a desktop has the time on a line of its own.
_NAME_OVER_TIME = Layout("name-over-time", _pattern(rf"{_NAME}\n{_TIME}"), head_lines=2)
# 2026-04-06 16:21:03 Amy
_TIME_AND_NAME = Layout("time-and-name", _pattern(rf"{_STAMP} +(?!<){_NAME}"))
# [16:21] Amy: words
_TIME_FIRST = Layout("list", _pattern(rf"{_STAMP} *(?:[-–—|] )?{_NAME}[:：\t]{_WORDS}"))
# 16:21 Amy words
_LINE_DESKTOP = Layout(
    "line-desktop", _pattern(rf"{_CLOCK} +(?P<both>.+)"), sign=_pattern(rf"\d{{4}}\.\d\d\.\d\d {_WEEKDAY}")
)
# Amy:
_WECHAT_WINDOWS = Layout("wechat-windows", _pattern(rf"{_NAME}[:：]"), is_stamped=False)
# 1. Amy words
SIGN_UP = Layout("sign-up", _pattern(rf"{_LIST_NUMBER}(?P<both>.+)"), is_stamped=False)

APPS = (
    *(_QQ_EXPORT, _LINE_PHONE, _WHATSAPP, _NAME_AND_TIME, _NAME_OVER_TIME),
    *(_TIME_AND_NAME, _TIME_FIRST, _LINE_DESKTOP, _WECHAT_WINDOWS),
)
"""An earlier one asks more of a line, so it is taken if it fits a log nearly as well as a later one."""

LIST = (
    *(_QQ_EXPORT, _LINE_PHONE, _WHATSAPP, _TIME_FIRST),
    Layout("list", _pattern(rf"{_STAMP} *<(?P<name>[^<>]+)> {_WORDS}")),
    _TIME_AND_NAME,
    Layout(
        "list",
        _pattern(
            rf"{_NAME}(?:,? +(?:[-–—] )?|(?=[\[(（【])){_STAMP}(?: *[:：]|\t|$|(?<=[\])）】])|(?<=:\d\d:\d\d) ){_WORDS}"
        ),
    ),
    Layout("list", _pattern(rf"{_NAME}[:：] *{_DATED}")),
    _NAME_OVER_TIME,
    Layout("list", _pattern(rf"(?:{_LIST_NUMBER})?{_NAME}[:：\t](?!//){_WORDS}"), is_stamped=False),
)
"""A list that was put together by hand may begin each post in another way."""

SIGN_UP_TITLE = _pattern(r"# ?(?:接[龙龍]|group ?note)\b.*")
SIGN_UP_HEADER = _pattern(rf"{SIGN_UP_TITLE.pattern}|(?:例|e\.g\.)[ :：].*")
ONLY_A_TIME = _pattern(
    rf"[-—─= ]*(?:{_STAMP}|{_PLAIN_DATE}{_AND_WEEKDAY}?|{_WEEKDAY},? {_DATE}|{_SHORT_DATE}{_AND_WEEKDAY})[-—─= ]*"
)
_HEADER_KEYS = one_of("saved on, 儲存日期, 储存日期, 保存日期, 保存时间, 消息分组, 消息对象, 消息分組, 消息對象")
HEADER = _pattern(
    rf"={{8,}}|\[LINE\].*|{_HEADER_KEYS} ?[:：].*|(?:消息|訊息)[记記][录錄]（.*"
    r"|.*(?:微信|wechat) ?上的聊天[记記紀][录錄].*|.*chat history (?:for|of|between|with) .*"
)

_IN_A_NOTICE = one_of(
    "撤回了一条, 撤回了一條, 撤回了一則, 收回訊息, 收回了訊息, 收回信息, 收回消息, 拍了拍, 戳了戳, 修改群名, "
    "领取了, 領取了, unsent a message, recalled a message, pinned a message, deleted this message, "
    "tickled, joined using, joined the group, left the group, "
    "joined the chat, left the chat, changed the group, changed this group, created group"
)
_MOVED = r"(?:added|invited|removed) .* (?:to|from) the group|(?:加入|退出|离开|離開|移出)了?本?(?:群|聊天|社群)"
NOTICE = _pattern(rf".*(?:{_IN_A_NOTICE}|{_MOVED}).*")
"""Someone joins, leaves or takes a post back."""
SYSTEM_NAMES = ("系统消息", "系統消息", "系統訊息", "System Message")
WHATSAPPS_OWN_WORDS = ": \N{LEFT-TO-RIGHT MARK}"
"""On an iPhone a notice stands under a member's name, and only this sets it apart."""

QUOTE_START = _pattern(r"[「\"“][^:：]{1,80}[:：]")
QUOTE_RULE = _pattern(r"(?:- ){5,}-?|-{10,}")
"""WeChat draws it between a quoted post and the reply."""

_MEDIA = one_of(
    "图片, 圖片, 照片, 相片, 贴图, 貼圖, 贴纸, 表情, 动画表情, 動畫表情, 動態貼圖, 视频, 影片, 语音, 語音, "
    "语音消息, 語音訊息, 音频, 音訊, 文件, 檔案, 链接, 連結, 位置, 小程序, 红包, 紅包, 微信红包, sticker, stickers, "
    "photo, photos, image, video, videos, audio, voice, voice message, gif, file, document, link"
)
_ATTACHMENTS = (
    # [图片: 8b0a.jpg], [语音] 5" and [文件] week12.pdf
    rf"\[{_MEDIA}(?:\d*|[: ][^\]]*)\](?: ?\d+(?:\"|''|′′|秒)| ?\S+\.[a-z]\w{{1,3}}$)?",
    # WeChat by e-mail
    rf"^{_MEDIA}\d+ ?\((?:可在附件中查看|可在附件中檢視)\)$",
    # LINE on a desktop, and its calls
    rf"^{_MEDIA}$|^☎.*",
    # WhatsApp without its files
    rf"(?:^.*\.\w{{3,4}} • .*)?{_MEDIA}(?: omitted|已略去|已忽略|已省略)$|<[^<>\d]*(?:omitted|略|媒体|媒體)[^<>\d]*>",
    # WhatsApp with them
    r"<(?:attached|附件|已附加):[^>]*>|^\S+\.[a-z]\w{2,3} ?\([^()\d]+\)$",
)
ATTACHMENT = _pattern("|".join(_ATTACHMENTS))
"""What stands in for a sticker, a picture or a call."""
