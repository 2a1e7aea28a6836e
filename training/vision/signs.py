"""Tiles that are no squares: figurines among letters, and what stands beside a board."""

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from boards import Stock
from chance import Chance
from damage import SQUARE, TILE, captured, levelled, picture, plane, printed
from styles import KINDS, reshaped

SIDE = 96
# Classes 1 to 4 of the margin are these ranks. Then come White's mark and Black's.
RANKS = "1278"
WHITE_MARK = 1 + len(RANKS)


def figurine(stock: Stock, chance: Chance) -> tuple[Image.Image, int]:
    """A glyph whose longer side is as long as a square's. Class 0 is no figurine."""
    label = chance.randint(1, KINDS) * chance.odds(0.5)
    page = Image.new("L", (2 * SIDE, SIDE), 255)
    if label:
        if chance.odds(0.25):
            sprite = chance.choice(stock.figurines)[label - 1]
        else:
            sprite = chance.choice(chance.choice(stock.type_sets))[
                label - 1 + KINDS * chance.odds(0.3)
            ]
        shaped = reshaped(sprite, SIDE, 0.7, chance.random(), chance)
        page.paste(ImageOps.invert(shaped.getchannel(0)), (SIDE // 2, 0))
    else:
        draw, word = ImageDraw.Draw(page), stock.lettering.word(chance)
        stock.lettering.write(draw, (SIDE, SIDE / 2), word, 66 if len(word) < 3 else 54, 0, chance)
    left, top, right, bottom = ImageOps.invert(page).getbbox() or (0, 0, 9, 9)
    if label and chance.odds(0.2):
        # A letter that touches is cut off at the figurine's width.
        stock.lettering.write(
            ImageDraw.Draw(page),
            (right + 14, bottom - 22),
            chance.choice("abcdefghx"),
            66,
            0,
            chance,
        )
        right += chance.randint(0, 7)
        page.paste(255, (right, 0, *page.size))
    half = max(right - left, bottom - top, 12) * TILE / SQUARE / 2 * (1 + chance.about(0.08))
    x, y = (left + right) / 2 + chance.about(3), (top + bottom) / 2 + chance.about(3)
    area = (round(x - half), round(y - half), round(x + half), round(y + half))
    page = ImageOps.invert(ImageOps.invert(page).crop(area))
    if chance.odds(0.75):
        worn = printed(plane(page), chance) if chance.odds(0.5) else plane(page)
        page = levelled(captured(worn, chance.triangular(0.24, 0.8, 0.36), True, chance), chance)
    return page.resize((TILE, TILE), Image.Resampling.BILINEAR), label


def margin(stock: Stock, chance: Chance) -> tuple[Image.Image, int]:
    """A rank's number or a mark of who moves, near a frame or in the corner of a square."""
    kind, is_paper = chance.random(), chance.odds(0.6)
    paper = 255 if is_paper or kind > 0.8 else chance.randrange(256)
    ink = 0 if is_paper else (paper + chance.randint(55, 200)) % 256
    page = Image.new("L", (SIDE, SIDE), paper)
    draw, label = ImageDraw.Draw(page), 0
    x, y = SIDE / 2 + chance.about(24), SIDE / 2 + chance.about(22)
    if chance.odds(0.3):
        # A corner of a piece, or of a hatched square.
        sprite = chance.choice(chance.choice(chance.choice(stock.type_sets))).resize((220, 220))
        away = 0 if kind < 0.3 else 1
        place = (
            chance.choice([-175, 50]) if away else chance.randint(-150, 30),
            chance.randint(5, 45) if away else chance.randint(-130, 30),
        )
        page.paste(255, place, sprite.getchannel(1))
        page.paste(0, place, sprite.getchannel(0))
    if kind < 0.3 and chance.odds(0.3):
        for at in range(0, 2 * SIDE, chance.randint(7, 28)):
            draw.line((at, 0, 0, at), ink, 3)
    elif kind < 0.3 and chance.odds(0.6):
        for row in range(chance.randint(-10, 40), SIDE + 20, 44):
            words = "".join(stock.lettering.word(chance) for _ in range(chance.randint(2, 4)))
            stock.lettering.write(
                draw, (chance.choice([5, SIDE - 5, x]), row), words, 36, ink, chance
            )
    elif 0.3 <= kind <= 0.8:
        word = chance.choice(RANKS * 5 + "3456abcdefgh")
        label = RANKS.find(word) + 1
        stock.lettering.write(draw, (x, y), word, chance.randint(30, 76), ink, chance)
    elif kind > 0.8:
        label, size = WHITE_MARK + chance.randrange(2), chance.uniform(14, 32)
        fill, width = 255 * (label == WHITE_MARK), chance.randint(2, 6)
        if chance.odds(0.35):
            draw.ellipse((x - size, y - size, x + size, y + size), fill, 0, width)
        else:
            sides, turn = chance.choice([(4, 0), (3, 0), (3, 180)])
            draw.regular_polygon((x, y, size * 1.25), sides, turn, fill, 0, width)
    if chance.odds(0.75):
        edge, width = chance.randint(0, 13), chance.randint(2, 8)
        beyond = chance.choice([255, chance.randrange(256)])
        band = [(0, 0, edge, SIDE), (SIDE - edge, 0, SIDE, SIDE)][x < SIDE / 2]
        draw.rectangle(
            (band[0] - 9 * (band[0] == 0), -9, band[2] + 9 * (band[0] > 0), SIDE + 9),
            beyond,
            chance.choice([0, beyond]),
            width,
        )
    seen = printed(plane(page), chance) if is_paper and chance.odds(0.3) else plane(page)
    page = (
        captured(seen, chance.triangular(0.2, 0.8, 0.4), is_paper, chance)
        if chance.odds(0.8)
        else picture(np.asarray(seen))
    )
    return page.resize((TILE, TILE), Image.Resampling.BILINEAR), label
