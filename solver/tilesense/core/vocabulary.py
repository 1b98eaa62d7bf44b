"""Every word that the readers take, in any language, under the word of the notation that it means.

All are in lower case. Chinese has both scripts, and colours are also in Japanese and Korean.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

_TABLE: dict[str, dict[str, str]] = {
    "key": {
        "game": "游戏, 遊戲",
        "rules": "rule, house rules, house rule, options, 规则, 規則, 房规, 房規, 村规, 村規",
        "moves": "过程, 過程, 记录, 記錄, 紀錄, 步骤, 步驟, 棋谱, 棋譜, 牌谱, 牌譜, 行动, 行動",
        "answer": "my answer, 答案, 回答, 解答, 答",
        "table": "board, melds, 桌面, 桌上, 台面, 檯面, 牌桌",
        "loose": "散牌",
        "rack": "hand, my rack, my hand, 手牌, 牌架, 我的手牌, 我的牌架",
        "opened": "already opened, have opened, i have opened, 已破冰, 是否破冰, 已经破冰, 已經破冰",
        "players": "玩家, 顺序, 順序",
        "racks": "张数, 張數, 牌数, 牌數",
        "deal": "发牌, 發牌, 新一局",
        "me": "我, 自己, 私, 나",
        "mine": "my tiles, my row, your tiles, your row, myself, 我的牌, 我的, 你的牌, 自己的牌, 我方, 本人",
        "drawn": "draw, drew, i drew, drawn tile, my draw, picked, 抽到, 摸到, 抽牌, 摸牌, 抽到的牌, 摸到的牌",
        "miss": "misses, missed, wrong guess, wrong guesses, 猜错, 猜錯",
        "can-stop": "can stop, can_stop, canstop, 可停手, 可以停手",
        "low-end": "low end, 小端",
        "ask": "要求, 求",
    },
    "heading": {
        "title": "puzzle, problem, question, exercise, example, position, chapter, lesson, level, seed, number, no, "
        "no., page, day, date, time, note, notes, source, author, event, match, turn, move, score, round, monday, "
        "tuesday, wednesday, thursday, friday, saturday, sunday, 题, 題, 题目, 題目, 关卡, 關卡, 谜题, 謎題, 回合, "
        "标题, 標題, 日期, 时间, 時間, 备注, 備註, 来源, 來源, 作者, 难度, 難度, 例题, 例題, 练习, 練習",
    },
    "tally": {
        "tally": "bag, pool, pile, stock, deck, left, remaining, tiles, total, points, sum, players, hidden, table, "
        "牌袋, 共用牌, 牌堆, 剩余, 剩餘, 合计, 合計, 总分, 總分, 人数, 人數",
    },
    "game": {
        "davinci": "davincicode, coda, algo, 达芬奇密码, 達文西密碼, 达芬奇, 達文西, 達芬奇密碼",
        "rummikub": "拉密, 拉密牌, 以色列麻将, 以色列麻將",
    },
    "switch": {
        "wrap": "循环, 循環, 首尾相接, 13接1",
        "locked-jokers": "locked jokers, 锁定百搭牌, 鎖定百搭牌, 锁定百搭, 鎖定百搭, 鎖定鬼牌, 锁定鬼牌",
        "table-on-opening": "table on opening, 破冰可用桌面, 破冰后可用桌面, 破冰後可用桌面",
        "no-joker-opening": "no joker opening, 破冰不用百搭牌, 破冰不用百搭, 破冰不用鬼牌",
        "xp": "六人版",
        "dashes": "短横牌, 短橫牌, 进阶, 進階",
        "choose-colour": "choose colour, 自选颜色, 自選顏色, 选色, 選色",
        "no-bluff": "no bluff, 不诈唬, 不詐唬, 不唬人",
        "no-dash-in-deal": "no dash in deal, 起手无短横牌, 起手無短橫牌",
        "white-first": "white first, 白先, 白牌在前",
    },
    "setting": {
        "opening": "破冰分数, 破冰分數, 破冰分, 破冰",
        "joker-penalty": "joker penalty, 百搭牌罚分, 百搭牌罰分, 百搭罚分, 百搭罰分, 鬼牌罰分, 鬼牌罚分",
        "numbers": "数字, 數字",
        "colours": "colors, 颜色数, 顏色數, 颜色, 顏色",
        "copies": "份数, 份數",
        "jokers": "百搭牌数, 百搭牌數, 百搭数, 百搭數, 鬼牌數, 鬼牌数",
        "min-meld": "min meld, 最短组合, 最短組合",
    },
    "colour": {
        "black": "blk, 黑, 黒, 검정, 검은, 흑",
        "white": "白, 흰, 하양, 하얀, 백",
        "blue": "blu, 蓝, 藍, 青, 파랑, 파란",
        "orange": "yellow, 橘, 橙, 黄, 黃, オレンジ, 주황, 노랑, 노란",
        "red": "红, 紅, 赤, 빨강, 빨간",
        "green": "绿, 綠, 緑, 초록",
        "purple": "紫, 보라",
        "cyan": "湖蓝, 湖藍",
        "magenta": "粉",
    },
    "tile": {
        "joker": "百搭牌, 百搭, 鬼牌, 鬼, 癞子, 癩子, ジョーカー, 조커",
        "dash": "短横牌, 短橫牌, 短横, 短橫, 横杠, 橫槓",
    },
    "verb": {
        "draws": "draw, drew, 摸到, 抽到, 摸牌, 抽牌, 罚摸, 罰摸, 罰抽, 摸, 抽",
        "plays": "play, played, 打出, 出牌, 破冰, 出, 打",
        "passes": "pass, passed, 跳过, 跳過, 不出, 过, 過",
        "goes": "go, went, 出完, 打完",
        "has": "have, had, 剩下, 还剩, 還剩, 剩",
        "hits": "hit, 猜中, 猜对, 猜對",
        "misses": "miss, missed, 猜错, 猜錯",
        "guesses": "guess, guessed, 猜",
        "stops": "stop, stopped, 停手, 停",
    },
    "link": {
        "and": "&, 和, 与, 與, 跟, 及, 还有, 還有",
        "or": "或者, 或是, 或, 还是, 還是",
        "to": "through, 到, 至",
        "is": "can only be, must be, can be, could be, 只能是, 可能是, 可以是, 一定是, 应该是, 應該是, 是, 为, 為",
        "as": "当, 當",
        "making": "组成, 組成",
        "probably making": "可能组成, 可能組成",
        "shows": "亮出, 翻开, 翻開, 明放",
        "at": "放在, 插在, 暗放在, 明放在",
    },
    "reply": {
        "yes": "y, true, 1, 是, 有, 对, 對, 已, 已破冰, 可以",
        "no": "n, false, 0, 否, 没有, 沒有, 没, 沒, 不, 未, 未破冰, 不可以",
        "none": "empty, nothing, 无, 無, 空, 没有, 沒有",
        "standard": "default, basic, 标准, 標準, 默认, 預設",
        "all": "全部, 所有暗牌",
        "out": "went out, won, wins, winner, 出完, 出完了, 打完, 赢, 贏, 赢了, 贏了, 胜, 勝",
        "no play": "draw, draws, draw a tile, i draw, pass, and the pool is empty, 摸牌, 抽牌, 摸一张, 摸一張, "
        "请摸一张牌, 請摸一張牌, 請抽一張牌, 没有牌可出, 沒有牌可出, 共用牌也摸完了, 共用牌也抽完了, "
        "抽一张, 抽一張, 请跳过, 請跳過, 不出, 不能出, 出不了, 过, 過",
    },
    "side": {"left": "左, 左边, 左邊", "right": "右, 右边, 右邊"},
    "player": {"me": "i, my, myself, 我, 自己, 本人, 我方", "you": "your, 你, 您"},
    # What stands before a player's name, what stands after it, and names that begin with "my".
    "aside": {
        "then": "and, so, ok, okay, maybe, let's, "
        "next, now, first, after that, finally, but, 然后, 然後, 接着, 接著, 之后, 之後, "
        "现在, 現在, 最后, 最後, 首先, 于是, 於是, 结果, 結果, 轮到, 輪到, 这回合, 這回合",
        "also": "just, would, could, did, 再, 又, 就, 也, 先, 才, 只, 都, 把, 想, 要, 可以",
        "我的": "我妈, 我媽, 我爸, 我哥, 我姐, 我弟, 我妹, 我朋友, 我老婆, 我老公, 我儿子, 我兒子, 我女儿, 我女兒",
    },
    "chat": {
        "lead-in": "i think, i guess, the answer is, my answer is, answer, it is, it's, i play, play, "
        "that makes, the solution, one solution, another, a better table, the best table, 得到的组合是, 得到的組合是, "
        "解法, 一种解法, 一種解法, 另一种, 另一種, 更好的摆法, 更好的擺法, 最好的摆法, 最好的擺法, "
        "答案是, 答案, 我觉得, 我覺得, 我认为, 我認為, 我猜, 我出, 依次, 分别, 分別",
        "closing": "right?, is that right?, correct?, 对吗, 對嗎, 对不对, 對不對, 对吧, 對吧, 是吗, 是嗎, 吗, 嗎",
        "unchanged": "the rest stays, the rest unchanged, rest unchanged, the rest is unchanged, others unchanged, "
        "其他不动, 其他不動, 其余不动, 其餘不動, 其他不变, 其他不變, 其余不变, 其餘不變, 其它不动, 其它不变",
    },
    "command": {
        "ok": "accept, 好, 照做",
        "undo": "u, 撤销, 撤銷, 復原",
        "why": "为什么, 為什麼",
        "win": "求胜, 求勝",
        "hint": "advice, 提示, 建议, 建議",
        "show": "显示, 顯示",
        "help": "?, 帮助, 幫助, 說明",
        "quit": "q, exit, 退出, 離開",
        "outs": "听牌, 聽牌",
        "steps": "步骤, 步驟",
    },
    "study": {
        "review": "复盘, 復盤, 覆盤",
        "answer": "solution, 答案, 解答",
        "next": "skip, 下一题, 下一題",
    },
}
_NUMERALS = {character: number for number, character in enumerate("零一二三四五六七八九十")}
_NUMERALS |= {"〇": 0, "两": 2, "兩": 2}
_WHOLE_NUMBER = re.compile("一百|[二三四五六七八九]?十[一二三四五六七八九]?|[零一二三四五六七八九两兩]")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905


@cache
def meanings(kind: str, *only: str) -> dict[str, str]:
    """For each spelling of this kind, the word of the notation. `only` picks some of those."""
    return {
        spelling: word
        for word, others in _TABLE[kind].items()
        if not only or word in only
        for spelling in (word, *filter(None, others.split(", ")))
    }


def means(typed: str, kind: str, *words: str) -> bool:
    """Whether the typed text is one of these words, whatever its case and its closing mark."""
    return typed.casefold().strip(" .!") in meanings(kind, *words)


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for any of them, longest first. A Latin word must stand apart from other letters."""
    patterns = []
    for spelling in sorted(spellings, key=len, reverse=True):
        before = "(?<![a-z])" if spelling[0].isascii() and spelling[0].isalpha() else ""
        after = "(?![a-z])" if spelling[-1].isascii() and spelling[-1].isalpha() else ""
        patterns.append(before + re.escape(spelling) + after)
    return f"(?:{'|'.join(patterns)})"


@cache
def pattern(kind: str, *only: str) -> str:
    return any_of(meanings(kind, *only))


def with_digits(value: str) -> str:
    """Chinese numerals up to 19, and English ordinals, as figures. Numerals in a row stay apart."""
    if value.isascii():
        return re.sub(any_of(_ORDINALS), lambda match: f"{_ORDINALS.index(match[0]) + 1}th", value)

    def figures(match: re.Match[str]) -> str:
        numerals = re.findall("十[一二三四五六七八九]|.", match[0])
        after_a_figure = value[: match.start()][-1:].isdecimal()
        return " " * after_a_figure + " ".join(str(number_in(numeral)) for numeral in numerals)

    return re.sub(f"[{''.join(_NUMERALS)}]+", figures, value)


def with_whole_numbers(value: str) -> str:
    """Where numerals never stand in a row as tiles do, 五十 is 50."""
    return _WHOLE_NUMBER.sub(lambda match: str(number_in(match[0])), value)


def number_in(numeral: str) -> int:
    """Up to a hundred."""
    if numeral == "一百":
        return 100
    tens, ten, units = numeral.partition("十")
    if ten:
        return 10 * _NUMERALS.get(tens, 1) + _NUMERALS.get(units, 0)
    return _NUMERALS[numeral] if numeral in _NUMERALS else int(numeral)
