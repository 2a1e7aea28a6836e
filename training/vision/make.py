"""Draws labelled tiles for `train.py`: make.py OUT.npz COUNT SEED [SHARE]

SHARE is where the fonts and piece sets are installed, /usr/share by default.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

import boards
import signs
from chance import Chance
from damage import TILE
from lettering import Lettering
from sprites import figurines, piece_sets
from styles import cuts, layers

# What a tile is of, and so which outputs of the network learn from it.
SQUARE, FIGURINE, MARGIN = range(3)
# Old books are set in types like these, which are therefore drawn more often.
FAVOURED = {"leipzig": 4, "kingdom": 3, "Symbola_hint": 2, "AlphaDia": 2}


def load(share: Path) -> boards.Stock:
    sets = piece_sets(share)
    textures = [*share.glob("pychess/boards/*.png"), *share.glob("scid/img/boards/*-?.gif")]
    return boards.Stock(
        [own for it in sets if it.is_type for own in [cuts(it)] * FAVOURED.get(it.name, 1)],
        [cuts(it) for it in sets if not it.is_type],
        [[layers(it) for it in font] for font in figurines(share)],
        [Image.open(it).convert("L") for it in sorted(textures)],
        Lettering(share),
    )


def make(stock: boards.Stock, out: str, count: int, seed: int) -> None:
    chance, at = Chance(seed), 0
    tiles, labels = np.zeros((count, TILE, TILE), np.uint8), np.zeros((count, 2), np.uint8)
    while at < count:
        found = [(*it, SQUARE) for it in boards.tiles(stock, chance)]
        found += [(*signs.figurine(stock, chance), FIGURINE) for _ in range(2)]
        found.append((*signs.margin(stock, chance), MARGIN))
        for tile, label, kind in found[: count - at]:
            tiles[at], labels[at] = np.asarray(tile), (kind, label)
            at += 1
    np.savez(out, tiles=tiles, labels=labels)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    make(
        load(Path([*sys.argv[4:], "/usr/share"][0])),
        sys.argv[1],
        int(sys.argv[2]),
        int(sys.argv[3]),
    )
