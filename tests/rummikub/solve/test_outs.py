import tilesense


def test_outs():
    outs = tilesense.solve("table: r4-6\nrack: k1 k2", outs=True).outs
    assert {out.tile: out.allows for out in outs.tiles} == {"k3": "out", "j": "out", "r3": "play", "r7": "play"}
    assert outs.chance == 8 / 101
