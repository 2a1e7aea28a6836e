"""What printing, age, scanners and cameras do to a page."""

import io

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from chance import Chance
from sprites import Grey

# A tile is a square of SQUARE pixels with a part of its neighbours around it.
TILE = 40
SQUARE = 32


def picture(page: Grey) -> Image.Image:
    return Image.fromarray((page.clip(0, 1) * 255).astype(np.uint8))


def plane(image: Image.Image) -> Grey:
    return np.asarray(image, np.float32) / np.float32(255)


def printed(page: Grey, chance: Chance) -> Grey:
    """Ink that has spread or starved, with rough edges and bare patches."""
    height, width = page.shape
    soft = plane(picture(page).filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.1))))
    soft = soft + chance.noise(height, width, chance.uniform(1, 3)) * chance.uniform(0, 0.14)
    soft += chance.noise(height, width, chance.uniform(8, 50)) * chance.uniform(0, 0.09)
    page = ((soft - chance.uniform(0.46, 0.74)) * chance.uniform(1.5, 5) + 0.5).clip(0, 1)
    if chance.odds(0.4):
        bare = chance.noise(height, width, chance.uniform(1.2, 3.5)) - chance.uniform(0.6, 1.6)
        page = np.maximum(page, (bare * 2).clip(0, chance.uniform(0.4, 1)))
    return page


def captured(page: Grey, scale: float, is_paper: bool, chance: Chance) -> Image.Image:
    """The page at `scale` of its size, as a scanner, a camera or a screen gives it."""
    image = picture(page)
    if chance.odds(0.3):
        image = image.filter(ImageFilter.GaussianBlur(chance.uniform(0.2, 0.8) / max(scale, 0.55)))
    filters = [Image.Resampling.BOX, Image.Resampling.LANCZOS, Image.Resampling.BILINEAR]
    filters += [Image.Resampling.NEAREST] * (scale > 0.7)
    image = image.resize(
        (round(image.width * scale), round(image.height * scale)), chance.choice(filters)
    )
    if is_paper and chance.odds(0.8):
        seen, size = plane(image), (image.height, image.width)
        seen = seen ** np.float32(chance.uniform(0.7, 1.5))
        seen *= 0.92 + chance.noise(*size, chance.uniform(60, 300)) * chance.uniform(0, 0.09)
        if chance.odds(0.15):
            # The other side of the leaf shows through.
            back = plane(
                ImageOps.mirror(image.rotate(0, translate=(13, 17), fillcolor=255)).filter(
                    ImageFilter.BoxBlur(1)
                )
            )
            seen *= 1 - (1 - back) * chance.uniform(0.04, 0.2)
        seen += chance.noise(*size, chance.choice([1, 1, 1.6])) * chance.uniform(0, 0.11) * scale
        if chance.odds(0.2):
            seen[chance.noise(*size, chance.uniform(1, 3)) > chance.uniform(2, 3)] = 0.1
        if scale > 0.65 and chance.odds(0.25):
            seen = (seen > chance.uniform(0.45, 0.7)).astype(np.float32)
        image = picture(seen)
    if chance.odds(0.45):
        file = io.BytesIO()
        image.save(file, "JPEG", quality=chance.randint(18 if scale > 0.5 else 45, 90))
        image = Image.open(file)
    return image


def levelled(image: Image.Image, chance: Chance) -> Image.Image:
    """Stretches the greys as the reader does, but less exactly."""
    page = plane(image)
    if chance.odds(0.8):
        greys = np.sort(page[::5, ::5], None)
        light = greys[len(greys) * 95 // 100]
        dark = min(greys[len(greys) // 200], light - 0.35)
        page = ((page - dark) / (light - dark)).clip(0, 1)
    low, high = chance.triangular(-0.1, 0.24, 0), chance.triangular(0.8, 1.08, 1)
    return picture(low + (high - low) * page)
