"""Letters and figures in many types, to be told from pieces."""

import string
from functools import cache
from pathlib import Path

from PIL import ImageDraw, ImageFont

from chance import Chance

FOLDERS = [
    "truetype/dejavu",
    "truetype/freefont",
    "truetype/liberation",
    "truetype/cmu",
    "truetype/crosextra",
    "opentype/urw-base35",
    "opentype/linux-libertine",
]
NO_LETTERS = ["D050000L", "StandardSymbols", "_I.", "_K."]
SIGNS = "&@%#§¶†‡*+=×±∞?!©®£$€«»ßÆŒæœÄÖÜÉàéêΔΩΨΦΘЖФШЩДЛЮЯБЦжфшд□■○●△▲→★½"


@cache
def sized(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Lettering:
    def __init__(self, share: Path) -> None:
        files = sorted(
            str(it) for folder in FOLDERS for it in (share / "fonts" / folder).glob("*.?tf")
        )
        self.fonts = [it for it in files if not any(name in it for name in NO_LETTERS)]
        self.upright = [it for it in self.fonts if "dejavu" in it or "liberation" in it]

    def write(
        self,
        draw: ImageDraw.ImageDraw,
        middle: tuple[float, float],
        words: str,
        size: int,
        ink: int,
        chance: Chance,
    ) -> None:
        # Few sizes, so that few fonts are loaded.
        font = sized(chance.choice(self.fonts), size // 6 * 6 + 3)
        draw.text(middle, words, ink, font, anchor="mm")

    def label(self, chance: Chance) -> str:
        """What a book may write on a square."""
        name = chance.choice(["K", "Q", "KB", "QR", "KKt", *"abcdefgh"]) + str(chance.randint(1, 8))
        letter = chance.choice(string.ascii_letters + "*+×?!")
        return chance.choice([str(chance.randint(1, 50)), name, letter, f"({letter})"])

    def word(self, chance: Chance) -> str:
        """A letter or a sign, or a few that touch."""
        if chance.odds(0.2):
            return chance.choice(SIGNS)
        letters = string.ascii_letters + string.digits * 2 + "WMBRKQNDAH&" * 2
        return "".join(chance.choices(letters, k=chance.choice([1, 1, 1, 2, 2, 3])))
