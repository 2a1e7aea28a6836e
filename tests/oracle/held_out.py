"""Reads draughts diagrams in styles that the recogniser was not trained on: held_out.py PROGRAM

The men are those of installed fonts and of Dufresne's own diagrams. Training draws made-up ones.
"""

import io
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

FONTS = ["DejaVuSans.ttf", "FreeSerif.ttf", "NotoSansSymbols2-Regular.ttf", "Symbola_hint.ttf"]
SIGNS = {"M": "⛀", "D": "⛁", "m": "⛂", "d": "⛃"}
GAMES = {8: "english", 10: "international"}
BOARDS = 25
LEAST_SHARE = 0.97
PITCH = 72

Pieces = dict[int, str]


def position(size: int, chance: random.Random) -> Pieces:
    """Each side keeps mostly to its own half, and no man stands where he would be crowned."""
    count, row, pieces = size * size // 2, size // 2, {}
    for number in chance.sample(range(1, count + 1), chance.randint(5, count * 2 // 3)):
        is_white = chance.random() < 0.1 + 0.8 * number / count
        is_king = chance.random() < 0.15 or (number <= row if is_white else number > count - row)
        pieces[number] = "mdMD"[2 * is_white + is_king]
    return pieces


def fen(pieces: Pieces) -> str:
    def side(letters: str) -> str:
        return ",".join(
            "K" * (it in "Dd") + str(at) for at, it in sorted(pieces.items()) if it in letters
        )

    return f"W:W{side('MD')}:B{side('md')}"


def typeset(font: Path, size: int, pieces: Pieces, chance: random.Random) -> Image.Image:
    page = Image.new("L", ((size + 2) * PITCH,) * 2, 255)
    draw, is_hatched = ImageDraw.Draw(page), chance.random() < 0.5
    dark = Image.new("L", (PITCH, PITCH), 255 if is_hatched else chance.randint(150, 215))
    for at in range(0, 2 * PITCH * is_hatched, 8):
        ImageDraw.Draw(dark).line((at, 0, 0, at), 0, 2)
    left, _, right, _ = ImageFont.truetype(font, 100).getmask(SIGNS["m"]).getbbox()
    glyphs = ImageFont.truetype(font, chance.uniform(0.74, 0.9) * PITCH * 100 / (right - left))
    for number in range(size * size // 2):
        row, place = divmod(number, size // 2)
        corner = ((2 * place + 1 + (row + 1) % 2) * PITCH, (row + 1) * PITCH)
        page.paste(dark, corner)
        if sign := SIGNS.get(pieces.get(number + 1, "")):
            ink = Image.new("L", (4 * PITCH, 4 * PITCH))
            ImageDraw.Draw(ink).text((PITCH, PITCH), sign, 255, glyphs)
            left, top, right, bottom = ink.getbbox() or (0, 0, 0, 0)
            x, y = (left + right - PITCH) // 2, (top + bottom - PITCH) // 2
            ink = ink.crop((x, y, x + PITCH, y + PITCH))
            outside = ink.point(lambda it: 255 * (it > 40)).filter(ImageFilter.MaxFilter(3))
            ImageDraw.floodfill(outside, (0, 0), 128)
            page.paste(255, corner, outside.point(lambda it: 255 * (it != 128)))
            page.paste(0, corner, ink)
    draw.rectangle(
        (PITCH - 3, PITCH - 3, (size + 1) * PITCH + 2, (size + 1) * PITCH + 2), None, 0, 3
    )
    return page


def own(program: str, size: int, pieces: Pieces, folder: Path) -> Image.Image:
    path = folder / "own.png"
    path.unlink(missing_ok=True)
    command = [program, "diagram", "--game", GAMES[size], "--fen", fen(pieces), "-o", str(path)]
    subprocess.run(command, check=True, capture_output=True)
    drawn = Image.open(path).convert("RGBA")
    page = Image.new("L", (drawn.width + PITCH, drawn.height + PITCH), 255)
    page.paste(drawn.convert("L"), (PITCH // 2, PITCH // 2), drawn)
    return page


def scanned(page: Image.Image, size: int, chance: random.Random) -> Image.Image:
    """With squares of 28 to 48 pixels, askew, noisy and as a JPEG."""
    page = page.rotate(chance.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255)
    width = (size + 2) * chance.randint(28, 48)
    page = page.resize((width, width * page.height // page.width), Image.Resampling.LANCZOS)
    noise = Image.frombytes("L", page.size, chance.randbytes(page.width * page.height)).point(
        lambda it: it // 7
    )
    file = io.BytesIO()
    ImageChops.subtract(page, noise).save(file, "JPEG", quality=chance.randint(50, 85))
    return Image.open(file)


def styles() -> Iterator[tuple[str, Path | None]]:
    yield "own", None
    for name in FONTS:
        yield from ((Path(name).stem, it) for it in list(Path("/usr/share/fonts").rglob(name))[:1])


def main(program: str) -> None:
    for size in GAMES:
        right = count = 0
        for name, font in styles():
            with tempfile.TemporaryDirectory() as temporary:
                folder, chance = Path(temporary), random.Random(f"{name} {size}")
                wanted = [position(size, chance) for _ in range(BOARDS)]
                for number, pieces in enumerate(wanted, 1):
                    page = (
                        typeset(font, size, pieces, chance)
                        if font
                        else own(program, size, pieces, folder)
                    )
                    scanned(page, size, chance).save(folder / f"{number}.png")
                (folder / "own.png").unlink(missing_ok=True)
                command = [
                    program,
                    "show",
                    temporary,
                    "--json",
                    "--ocr",
                    "none",
                    "--data",
                    temporary,
                ]
                book = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
            read = {
                it["page"]: it["fen"] for section in book["sections"] for it in section["boards"]
            }
            hits = sum(read.get(at, "")[1:] == fen(it)[1:] for at, it in enumerate(wanted, 1))
            print(f"{size * size} squares, {name}: {hits} of {BOARDS}")
            right, count = right + hits, count + BOARDS
        if right < LEAST_SHARE * count:
            sys.exit(f"Only {right} of {count} boards of {size * size} squares are right")


if __name__ == "__main__":
    main(sys.argv[1])
