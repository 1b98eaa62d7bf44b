"""Rummikub. A face is a colour with a number, a shape is a meld of faces, and a joker means one face."""
