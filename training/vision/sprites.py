"""The chessmen of installed fonts and piece sets, each as a grey picture with its outline."""

import io
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

Grey = NDArray[np.floating]

# The side of the square that a sprite is kept in.
SIDE = 112
# White's and then Black's, in the order of the network's classes.
PIECES = "PNBRQKpnbrqk"
NAMES = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"]
UNICODE = "♙♘♗♖♕♔♟♞♝♜♛♚"
UNICODE_FONTS = [
    "truetype/freefont/FreeSerif.ttf",
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/dejavu/DejaVuSansMono.ttf",
    "truetype/noto/NotoSansSymbols2-Regular.ttf",
    "truetype/ancient-scripts/Symbola_hint.ttf",
]
# Sets of other games, and those that nobody could name.
LEFT_OUT = {
    "ada",
    "makruk",
    "sittuyin",
    "metaltops",
    "eyes",
    "freak",
    "skulls",
    "prmi",
    "Blindfold",
}
LEFT_OUT |= {"Bauhaus", "kosal", "ttf", "spatial", "alfonso", "fantasy_alt", "millenia", "line"}


@dataclass
class Sprite:
    """`shade` runs from 0 for ink to 1 for paper. `cover` is 1 wherever the square is hidden."""

    shade: Grey
    cover: Grey


@dataclass
class PieceSet:
    name: str
    sprites: list[Sprite]
    # Whether it is type, such as a book is printed with.
    is_type: bool


def of_ink(ink: Image.Image) -> Sprite:
    """A glyph in white on black. Its body is all that its lines enclose."""
    amount = np.asarray(ink, np.float32) / 255
    reach = max(ink.size) // 45
    padded = np.pad(amount > 0.4, reach + 1)
    body = ndimage.binary_fill_holes(ndimage.binary_dilation(padded, iterations=reach))
    body = ndimage.binary_erosion(body, iterations=reach)[
        reach + 1 : -reach - 1, reach + 1 : -reach - 1
    ]
    return Sprite(1 - amount, np.maximum(body, amount).astype(np.float32))


def of_picture(picture: Image.Image) -> Sprite:
    both = np.asarray(picture.convert("RGBA").convert("LA"), np.float32) / 255
    return Sprite(np.where(both[..., 1] > 0.02, both[..., 0], 1).astype(np.float32), both[..., 1])


def of_glyph(font: Path, letter: str) -> Sprite:
    ink = Image.new("L", (400, 400))
    ImageDraw.Draw(ink).text((80, 300), letter, 255, ImageFont.truetype(font, 220), anchor="ls")
    return of_ink(ink)


def of_svg(path: Path, *options: str) -> Sprite:
    command = ["rsvg-convert", "-z", "4", *options, str(path)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return of_picture(Image.open(io.BytesIO(png)))


def of_metafont(source: str, codes: list[int], magnified: float) -> list[Sprite]:
    with tempfile.TemporaryDirectory() as folder:
        script = rf"\mode=ljfour; mag={magnified}; batchmode; input {source}"
        subprocess.run(["mf", script], cwd=folder, capture_output=True, check=False)
        command = ["gftype", "-i", str(next(Path(folder).glob("*gf")))]
        listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    glyphs = {}
    for code, drawing in re.findall(
        r"beginning of char (\d+).*?\n\.<--[^\n]*\n(.*?)\.<--", listing, re.S
    ):
        rows = drawing.splitlines()
        width = max(map(len, rows), default=0)
        glyphs[int(code)] = [[255 * (it == "*") for it in row.ljust(width)] for row in rows]
    return [of_ink(Image.fromarray(np.pad(np.array(glyphs[it], np.uint8), 8))) for it in codes]


def fitted(sprites: list[Sprite]) -> list[Sprite]:
    """All on one base line and at one scale, the largest filling nine tenths of the square."""
    boxes = [Image.fromarray(it.cover > 0.3).getbbox() or (0, 0, 1, 1) for it in sprites]
    side = max(max(right - left, bottom - top) for left, top, right, bottom in boxes) / 0.9

    def cut(plane: Grey, box: tuple[int, int, int, int]) -> Grey:
        left, bottom = (box[0] + box[2] - side) / 2, box[3] + 0.05 * side
        area = (round(left), round(bottom - side), round(left + side), round(bottom))
        part = Image.fromarray(plane).crop(area).resize((SIDE, SIDE), Image.Resampling.HAMMING)
        return np.asarray(part, np.float32).clip(0, 1)

    return [
        Sprite(1 - cut(1 - it.shade, box), cut(it.cover, box))
        for it, box in zip(sprites, boxes, strict=True)
    ]


def fonts(share: Path) -> Iterator[tuple[str, list[Sprite]]]:
    for font in sorted((share / "pychess/pieces/ttf").iterdir()):
        letters = "phbrqkojntwl" if font.stem == "cheq" else "pnbrqkomvtwl"
        if font.stem not in LEFT_OUT:
            yield font.stem, [of_glyph(font, it) for it in letters]
    for name in ["SkakNew-Diagram", "SkakNew-DiagramT", "AlphaDia"]:
        font = share / f"texlive/texmf-dist/fonts/opentype/public/skaknew/{name}.otf"
        yield name, [of_glyph(font, it) for it in PIECES]
    for name in UNICODE_FONTS:
        yield Path(name).stem, [of_glyph(share / "fonts" / name, it) for it in UNICODE]
    yield "chess30", of_metafont("chess30", [ord(it) for it in PIECES], 1)
    yield "fselch16", of_metafont("fselch16", [0, 1, 2, 3, 4, 5, 12, 13, 14, 15, 16, 17], 2)


def drawings(share: Path) -> Iterator[tuple[str, list[Sprite]]]:
    ids = [side + name for side in ("White", "Black") for name in NAMES]
    for folder in sorted((share / "pychess/pieces").glob("*/")):
        if folder.name in LEFT_OUT:
            continue
        if (whole := folder / f"{folder.name}.svg").exists():
            yield folder.name, [of_svg(whole, "-i", it) for it in ids]
        else:
            files = [folder / f"{'wb'[it.islower()]}{it.lower()}.svg" for it in PIECES]
            yield folder.name, [of_svg(it, "-w", "200", "-a") for it in files]
    yield "xboard", [of_svg(share / f"games/xboard/themes/default/{it}.svg") for it in ids]
    for folder in sorted((share / "scid/img/pieces").glob("*/")):
        if folder.name not in LEFT_OUT:
            strip = max((Image.open(it) for it in folder.glob("*_*.*")), key=lambda it: it.height)
            side = strip.height
            parts = [strip.crop((at * side, 0, (at + 1) * side, side)) for at in range(12)]
            yield folder.name, [of_picture(it) for it in parts]


def piece_sets(share: Path) -> list[PieceSet]:
    sets = [PieceSet(name, fitted(sprites), True) for name, sprites in fonts(share)]
    return sets + [PieceSet(name, fitted(sprites), False) for name, sprites in drawings(share)]


def figurines(share: Path) -> list[list[Sprite]]:
    """The six kinds of each font that is made for running text."""
    folder = share / "texlive/texmf-dist/fonts/opentype/public/skaknew"
    names = ["SkakNew-Figurine.otf", "SkakNew-FigurineBold.otf"]
    sets = [[of_glyph(folder / name, it) for it in "pNBRQK"] for name in names]
    sets += [of_metafont(name, [ord(it) for it in "pNBRQK"], 3) for name in ["skakf10", "skakf10b"]]
    return [fitted(it) for it in sets]
