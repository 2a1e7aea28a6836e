"""Parts of boards as books and screens show them, cut into tiles."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from chance import Chance
from damage import SQUARE, TILE, captured, levelled, picture, plane, printed
from lettering import Lettering
from men import draughtsmen, turned_pawns
from sprites import Grey
from styles import KINDS, layers, reshaped

# Drawn pixels to a square, squares to a side, and the paper around them.
PITCH = 64
SQUARES = 5
BORDER = 24
WIDTH = PITCH * SQUARES + 2 * BORDER
# The first class of the draughtsmen. Class 0 is an empty square.
MEN = 1 + 2 * KINDS
DOWN, ACROSS = np.mgrid[:WIDTH, :WIDTH].astype(np.float32) - BORDER
PATTERNS = [(DOWN // PITCH + ACROSS // PITCH) % 2 == it for it in (0, 1)]


@dataclass
class Stock:
    """What pages are made of. A set is a list of its cuts."""

    type_sets: list[list[list[Image.Image]]]
    screen_sets: list[list[list[Image.Image]]]
    figurines: list[list[Image.Image]]
    textures: list[Image.Image]
    lettering: Lettering


def stripes(turn: float, period: float, share: float) -> Grey:
    along = (ACROSS * math.cos(turn) + DOWN * math.sin(turn)) / period
    away = np.abs(along - np.floor(along) - 0.5) * period
    lines: Grey = (away - share * period / 2 + 0.5).clip(0, 1)
    return lines


def shading(chance: Chance) -> Grey | float:
    """The dark squares of a printed board."""
    kind, period = chance.random(), chance.triangular(2.6, 11, 4.5)
    if kind < 0.3:
        return chance.triangular(0.35, 0.92, 0.75)
    if kind < 0.82:
        turn = chance.choice([math.pi / 4] * 8 + [-math.pi / 4, -math.pi / 4, 0, math.pi / 2])
        return stripes(turn, period, chance.triangular(0.1, 0.5, 0.22))
    first, second = (
        stripes(it * math.pi / 4, period * 0.8, chance.uniform(0.35, 0.65)) for it in (1, -1)
    )
    return np.maximum(first, second) if kind < 0.95 else 1 - (1 - first * second) * 0.5


def ground(stock: Stock, is_paper: bool, chance: Chance) -> Grey:
    page = np.full(
        (WIDTH, WIDTH), 1 if is_paper else chance.choice([1, chance.random()]), np.float32
    )
    is_dark = chance.choice(PATTERNS)
    if is_paper:
        squares = np.where(is_dark, shading(chance), np.float32(1))
    else:
        light = chance.uniform(0.66, 1)
        squares = np.where(
            is_dark, np.float32(chance.uniform(0.25, light - 0.1)), np.float32(light)
        )
        if chance.odds(0.35):
            wood = plane(chance.choice(stock.textures).resize((PITCH, PITCH)))
            tiled = np.tile(wood - wood.mean(), (SQUARES + 2, SQUARES + 2))
            squares += tiled[PITCH - BORDER :, PITCH - BORDER :][:WIDTH, :WIDTH]
    # The part may lie anywhere in its board, so only some of its sides are edges.
    top, left = (BORDER * chance.odds(0.5) for _ in range(2))
    bottom, right = (WIDTH - BORDER * chance.odds(0.5) for _ in range(2))
    page[top:bottom, left:right] = squares[top:bottom, left:right]
    image = picture(page)
    draw = ImageDraw.Draw(image)
    if chance.odds(0.2):
        width, ink = chance.randint(1, 2), chance.choice([0, chance.randrange(256)])
        for at in range(BORDER, WIDTH, PITCH):
            draw.line((at, top, at, bottom), ink, width)
            draw.line((left, at, right, at), ink, width)
    for gap in chance.choice([[], [0], [0], [chance.randint(1, 7)], [0, chance.randint(5, 9)]]):
        width = chance.randint(1, 5)
        out = gap + width
        draw.rectangle((left - out, top - out, right + out, bottom + out), None, 0, width)
    for _ in range(chance.choice([0, 0, 2, 5])):
        x, y = (BORDER + PITCH * chance.randrange(SQUARES) for _ in range(2))
        if not is_paper or chance.odds(0.3):
            draw.rectangle((x, y, x + PITCH - 1, y + PITCH - 1), chance.randint(110, 235))
    return plane(image)


def choose_pieces(stock: Stock, is_paper: bool, chance: Chance) -> dict[int, Image.Image]:
    if chance.odds(0.33):
        men = draughtsmen(stock.lettering.upright, chance)
        return {MEN + at: layers(it) for at, it in enumerate(men)}
    sets = stock.type_sets if chance.odds(0.85 if is_paper else 0.35) else stock.screen_sets
    cut = chance.choice(chance.choice(sets))
    pieces = {1 + at: it for at, it in enumerate(cut)}
    if chance.odds(0.3):
        pieces[1], pieces[1 + KINDS] = map(layers, turned_pawns(chance))
    return pieces


def mark_up(image: Image.Image, labels: list[int], stock: Stock, chance: Chance) -> None:
    """Arrows, boxes, crosses, numbers and words, none of which is a piece."""
    draw, ink = ImageDraw.Draw(image), chance.choice([0, 0, chance.randint(40, 170)])

    def middle(square: int) -> tuple[float, float]:
        return (
            BORDER + (square % SQUARES + 0.5) * PITCH,
            BORDER + (square // SQUARES + 0.5) * PITCH,
        )

    empty = [at for at, it in enumerate(labels) if it == 0]
    for square in chance.sample(
        empty, chance.choice([0, 0, 0, 1, 2, len(empty)]) * (len(empty) > 1)
    ):
        (x, y), size = middle(square), chance.uniform(5, 17)
        match chance.randrange(6):
            case 0:
                draw.ellipse((x - size / 2, y - size / 2, x + size / 2, y + size / 2), ink)
            case 1:
                for slope in (size, -size):
                    draw.line((x - size, y - slope, x + size, y + slope), ink, chance.randint(2, 6))
            case _:
                stock.lettering.write(
                    draw, (x, y), stock.lettering.label(chance), chance.randint(16, 34), ink, chance
                )
    for _ in range(chance.choice([0, 0, 0, 2, 5])):
        (x, y), half = middle(chance.randrange(len(labels))), PITCH / 2 + chance.uniform(-3, 2)
        shape = draw.rectangle if chance.odds(0.8) else draw.ellipse
        if shape == draw.rectangle or ink > 0:
            shape((x - half, y - half, x + half, y + half), None, ink, chance.randint(2, 6))
    if chance.odds(0.15):
        x, y = chance.choice([(-25, -22), (25, -22), (24, 23), (-25, 23)])
        for square in range(len(labels)):
            place = (middle(square)[0] + x, middle(square)[1] + y)
            stock.lettering.write(
                draw,
                place,
                chance.choice(["a", "d", "h", "1", "4", "8", "27"]),
                15,
                chance.randrange(256),
                chance,
            )
    if chance.odds(0.15):
        arrows = Image.new("L", image.size)
        opacity = chance.randint(110, 255)
        width = chance.randint(2, 5 if opacity > 200 else 12)
        for _ in range(3):
            (x, y), (to_x, to_y) = (middle(it) for it in chance.sample(range(len(labels)), 2))
            turn = math.atan2(to_y - y, to_x - x)
            tail = (x + 18 * math.cos(turn), y + 18 * math.sin(turn))
            barbs = [
                (
                    to_x - (12 + width) * math.cos(turn + it),
                    to_y - (12 + width) * math.sin(turn + it),
                )
                for it in (-0.5, 0.5)
            ]
            ImageDraw.Draw(arrows).line(
                (*tail, to_x - 9 * math.cos(turn), to_y - 9 * math.sin(turn)), opacity, width
            )
            ImageDraw.Draw(arrows).polygon([(to_x, to_y), *barbs], opacity)
        image.paste(ink, mask=arrows)


def tiles(stock: Stock, chance: Chance) -> list[tuple[Image.Image, int]]:
    is_paper = chance.odds(0.78)
    page, pieces = ground(stock, is_paper, chance), choose_pieces(stock, is_paper, chance)
    is_men = MEN in pieces
    # Men are commoner than their kings, and pawns than any piece.
    kinds = [*pieces, MEN, MEN + 2] if is_men else [*pieces, 1, 1 + KINDS]
    labels = [
        chance.choice(kinds) * chance.odds(0.72 if is_men else 0.8) for _ in range(SQUARES**2)
    ]
    size = chance.uniform(0.92, 1.06) if is_men else chance.triangular(0.68, 1.1, 0.92)
    freedom = chance.uniform(0, 0.2) if is_men else chance.triangular(0, 1.3, 0.8)
    halo = chance.uniform(1, 8) * chance.odds(0.55 if is_paper else 0.05)
    # Some fonts leave the square showing through a white piece.
    opacity = 0 if is_paper and not halo and chance.odds(0.04 if is_men else 0.12) else 1
    white, black = (
        (1.0, 0.0) if is_paper else (chance.triangular(0.72, 1, 1), chance.triangular(0, 0.35, 0))
    )
    for square, label in enumerate(labels):
        if label == 0:
            continue
        shaped = plane(reshaped(pieces[label], PITCH, size, freedom, chance))
        ink, cover, near = (shaped[..., it] for it in range(3))
        y, x = (BORDER + PITCH * it for it in divmod(square, SQUARES))
        part = page[y : y + PITCH, x : x + PITCH]
        if halo:
            part += (1 - part) * ((near - 1) * 16 + halo).clip(0, 1)
        part += (white - part) * cover * opacity
        part -= (part - black) * ink
    image = picture(page)
    mark_up(image, labels, stock, chance)
    page = plane(image)
    if is_paper and chance.odds(0.55):
        page = printed(page, chance)
    is_clean = chance.odds(0.12)
    scale = chance.triangular(0.27, 1, 0.8)
    image = picture(page) if is_clean else levelled(captured(page, scale, is_paper, chance), chance)
    unit, turn, found = image.width / WIDTH, chance.about(2.5), []
    image = (
        image.rotate(turn, Image.Resampling.BILINEAR, fillcolor=255) if chance.odds(0.3) else image
    )
    for square, label in enumerate(labels):
        down, across = (
            BORDER + PITCH * (it + 0.5 + chance.about(0.07)) for it in divmod(square, SQUARES)
        )
        wide, high = (PITCH * TILE / SQUARE / 2 * (1 + chance.about(0.06)) for _ in range(2))
        box = (
            (across - wide) * unit,
            (down - high) * unit,
            (across + wide) * unit,
            (down + high) * unit,
        )
        tile = image.resize(
            (TILE, TILE), chance.choice([Image.Resampling.BOX, Image.Resampling.BILINEAR]), box
        )
        found.append((tile, label))
    return found
