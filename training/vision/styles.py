"""New designs of chessmen from known ones, so that the network learns kinds and not fonts."""

import numpy as np
from PIL import Image
from scipy import ndimage

from chance import Chance
from damage import picture
from sprites import SIDE, Grey, PieceSet, Sprite

KINDS = 6


def layers(sprite: Sprite) -> Image.Image:
    """Ink, cover, and nearness to the piece, as the three colours of one picture."""
    away = ndimage.distance_transform_edt(sprite.cover < 0.5)
    planes = [(1 - sprite.shade) * sprite.cover, sprite.cover, 1 - away / 16]
    return Image.merge("RGB", [picture(it) for it in planes])


def reversed_colour(sprite: Sprite, to_white: bool) -> Sprite:
    """The other side's piece, with light for dark within its outline."""
    inside = ndimage.distance_transform_edt(sprite.cover > 0.5)
    within: Grey = (inside - (3 if to_white else 4.5)).clip(0, 1).astype(np.float32)
    return Sprite((1 - sprite.shade) * within, sprite.cover)


def weighted(sprite: Sprite, is_bold: bool) -> Sprite:
    spread = ndimage.grey_erosion if is_bold else ndimage.grey_dilation
    shade = sprite.shade * 0.25 + spread(sprite.shade, size=(3, 3)) * 0.75
    return Sprite(shade, np.maximum(sprite.cover, (1 - shade) * is_bold * (sprite.cover < 0.02)))


def cuts(pieces: PieceSet) -> list[list[Image.Image]]:
    """A set as it is, in other weights, and with each side made from the other."""
    own = pieces.sprites
    found = [own, own, own]
    if pieces.is_type:
        found += [[weighted(it, is_bold) for it in own] for is_bold in (True, False)]
        black = [reversed_colour(it, False) for it in own[:KINDS]]
        white = [reversed_colour(it, True) for it in own[KINDS:]]

        def ink(sprite: Sprite) -> float:
            return float(((1 - sprite.shade) * sprite.cover).sum() / sprite.cover.sum())

        # A piece that is half ink would not change its side.
        made = [(new, old) for new, old in zip(white + black, own, strict=True)]
        found.append(
            [
                new if (ink(new) < 0.45 if at < KINDS else ink(new) > 0.65) else old
                for at, (new, old) in enumerate(made)
            ]
        )
    known: dict[int, Image.Image] = {}
    return [[known.setdefault(id(it), layers(it)) for it in cut] for cut in found]


def reshaped(
    sprite: Image.Image, side: int, size: float, freedom: float, chance: Chance
) -> Image.Image:
    """The sprite in a square of `side`, with each of its bands stretched or squeezed."""
    bands = 4
    wide, high = (SIDE / size * (1 + chance.about(it * freedom)) for it in (0.2, 0.12))
    lean, x, y = (
        chance.about(0.04) * SIDE,
        SIDE * (0.5 + chance.about(0.05)),
        SIDE * (0.5 + chance.about(0.05)),
    )
    edges = []
    for at in range(bands + 1):
        down = at / bands - 0.5 + chance.about(0.1 * freedom) * (0 < at < bands)
        half = wide / 2 * (1 + chance.about(0.24 * freedom))
        edges.append((x - half + lean * down, x + half + lean * down, y + down * high))
    mesh = []
    for at in range(bands):
        (left, right, top), (low_left, low_right, bottom) = edges[at : at + 2]
        band = (0, side * at // bands, side, side * (at + 1) // bands)
        mesh.append((band, (left, top, low_left, bottom, low_right, bottom, right, top)))
    return sprite.transform((side, side), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
