"""Every screen of the page, reached by tapping. Each step yields the screen's name."""

MIDGAME = """players: me, Ann, Bob
racks: Ann=9 Bob=11
table: r4-9, b8-11, k3 b3 o3 r3, o10 j o12, k12 b12 r12, k4-6, k7 b7 o7, o1-4
rack: k1 k8 b2 b13 o1 o8 o11 r7 r13
opened: yes
moves:
Bob plays b1 b2 b3
"""
WORTH_WAITING = """players: me, Ann
table: k10 b10 r10, o11-13
rack: k2 k6 b1 b5 b6 b7 b12 o3 o10 r4 r9
racks: Ann=11
moves:
Ann draws
"""
FOUR_ROWS = """me: b1 w4* b7 w10
Ann: b? w? b5 w?
Bob: w? b3 w? w9
Cy: b0 w2 b8
low-end: Ann=left, Bob=right, Cy=left
moves:
me draws b6
me hits Ann.1=2
"""
SECOND_ROUND = """players: me, Ann, Bob
table: r4-6
rack: k1 k2
moves:
me goes out
Ann has 4
Bob has 9
deal: r1-13 k1
Ann plays k9-12
Bob plays b10-12
me draws k2
Ann plays k13
"""
FORGOTTEN_TILE = """rules: dashes
me: b1 w4 b9 w10
Ann: b? w? b?
moves:
Ann draws w
Ann misses me.1=0 shows w7 at 3
me draws b-
me hits Ann.4=11
"""
# Ann's hidden tile can only be black 5, and naming it wins. A miss loses, since she knows my last tile.
THROWN_AWAY = "me: b1* w1 b2*\nAnn: w4 b? w5\nlow-end: Ann=left\ndrawn: b7\nmoves:\nme misses Ann.2=11\n"


def rummikub(user):
    yield "home"
    user.tap("new rummikub")
    user.keys("k1 k9 k12 b2 b9 b11 o4 o9 o13 r1 r2 r8 r8 j")
    yield "setup"
    user.tap("dialog players", "join")
    yield "players"
    user.tap("save-players", "dialog rules")
    yield "rules"
    user.tap("dialog", "start")
    yield "who-starts"
    user.paste(WORTH_WAITING)
    yield "waiting"
    user.tap("dialog limit")
    yield "limit"
    user.tap("dialog")
    user.paste(MIDGAME)
    user.tap("dialog turn", "goal tiles", "dialog")
    yield "advice"
    user.tap("step 1", "step 2")
    yield "step"
    user.tap("step", "pick -1 8")
    yield "chosen"
    user.tap("dialog why 8")
    yield "why"
    user.tap("dialog", "unpick", "dialog turn")
    yield "more"
    user.tap("dialog", "accept")
    yield "their-turn"
    user.keys("j")
    user.tap("done")
    yield "where"
    user.tap("way 0", "draw")
    yield "draw"
    user.tap("dialog moves")
    yield "moves"
    user.tap("dialog", "dialog menu")
    yield "menu"
    user.tap("dialog text")
    user.fill("text", "table: " + "x99 r4 q7, " * 12 + "\nrack: " + "z" * 200)
    user.tap("retype")
    yield "errors"
    user.tap("dialog")
    user.paste(MIDGAME + "me draws k2\nAnn goes out\n")
    user.keys("r5")
    yield "leftover"
    user.tap("dialog total")
    user.fill("points", "41")
    user.tap("total")
    yield "score"


def davinci(user):
    user.tap("dialog menu", "home", "new davinci")
    user.keys("b1 w4 b9 w10")
    yield "own-row"
    user.tap("row 1")
    yield "facing"
    user.tap("facing right")
    user.keys("b? w? w? b?")
    yield "their-row"
    user.tap("start", "mover me", "key b6")
    yield "guess"
    user.tap("pick 1 1")
    yield "odds"
    user.tap(next(name for name in user.taps if name.startswith("place")))
    yield "number"
    user.tap("number 3", "hit", "stop", "key w?", "place me.1", "number 0")
    yield "shown"
    user.tap("key w7")
    yield "gap"
    user.paste(FOUR_ROWS)
    yield "four-rows"
    user.tap("stop", "key w?", "place me.1", "number 0")
    yield "four-rows-keypad"


def mending(user):
    user.paste("players: me, Ann\nrack: r10-12 k1\nmoves:\nme plays r10-12")
    user.keys("k10 k11 k12 r13")
    user.tap("done")
    yield "opening-and-more"
    user.paste(SECOND_ROUND)
    user.tap("pick 0 3", "key k8")
    yield "laid-earlier"
    user.tap("mend-tile k12 k8 4", "done")
    yield "unfit"
    user.tap("dialog moves", "dialog move 7")
    yield "move"
    user.tap("dialog")
    user.paste(FORGOTTEN_TILE)
    yield "facing-of-a-file"
    user.tap("facing right", "dialog players")
    yield "reverse"
    user.tap("dialog", "dialog moves", "setup", "start")
    yield "short-row"
    user.tap("row 1", "key w?")
    yield "forgotten-tile"
    user.tap("gap 3", "start")
    yield "in-doubt"
    user.tap("change-move 1")
    yield "which-part"
    user.tap("part at", "gap 4", "stop")
    yield "advised-gap"
    user.tap("dialog moves")
    yield "moves-in-full"
    user.tap("dialog")


def puzzles(user):
    user.tap("dialog menu", "home")
    yield "recent"
    user.tap("dialog new-rummikub")
    user.fill("seed", "7")
    yield "new-puzzle"
    user.tap("puzzle rummikub 1")
    yield "puzzle"
    user.tap("dialog hints", "hint")
    yield "hints"
    user.tap("dialog", "dialog puzzle", "dialog solution")
    yield "solution"
    user.tap("dialog", "pick -1 0", "pick 0 0", "check")
    yield "illegal"
    user.tap("no-play")
    yield "no-play"
    user.menu("dialog share")
    yield "share"
    user.tap("dialog")
    user.paste("Ann: w4 b? w5 b? b7\nBob: b1 w? b2\nanswer: Ann.2=6 Bob.2=1\n")
    user.tap("check")
    yield "marked"
    user.paste("rules: white-first\nAnn: b4 b? b8\nask: all\n")
    user.tap("pick 0 1", "number 5", "number 6", "number 7")
    yield "candidates"
    user.tap("check", "dialog menu", "home")
    yield "solved"
    user.tap_first("resume")


def practice(user):
    user.tap("dialog menu", "home", "practice-options rummikub")
    yield "practice-options"
    user.tap("practice rummikub")
    yield "practice"
    user.paste(THROWN_AWAY)
    user.menu("view review")
    yield "review"
    user.tap("retry 1")
    yield "retry"
    user.tap("place Ann.2", "number 9")
    yield "retried"
    user.tap("dialog answer")
    yield "answer"


def everything(user):
    yield from rummikub(user)
    yield from davinci(user)
    yield from mending(user)
    yield from puzzles(user)
    yield from practice(user)
