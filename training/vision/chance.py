"""Random choices, all from one seed."""

import random

import numpy as np
from PIL import Image

from sprites import Grey


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.field = np.random.default_rng(seed).standard_normal((1200, 1200), np.float32)

    def odds(self, share: float) -> bool:
        return self.random() < share

    def about(self, reach: float) -> float:
        return self.triangular(-reach, reach)

    def noise(self, height: int, width: int, grain: float = 1) -> Grey:
        """Normal noise in blots of about `grain` pixels."""
        rows, columns = (
            (height, width) if grain <= 1 else (int(it / grain) + 2 for it in (height, width))
        )
        top, left = self.randrange(1200 - rows), self.randrange(1200 - columns)
        part = self.field[top : top + rows, left : left + columns]
        if grain <= 1:
            return part
        return np.asarray(Image.fromarray(part).resize((width, height), Image.Resampling.BILINEAR))
