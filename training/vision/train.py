"""Fits the recogniser's network: train.py OUT.bin PASSES TILES.npz...

OUT.pt is written after each pass. If it is there at the start, the fit goes on from its weights.
The layers and the file's layout are those of `crates/books/vision/src/network.rs`.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

# Each layer's outputs, its kernel's side, its stride and its padding.
LAYERS = [
    (16, 5, 2, 2),
    (32, 3, 1, 1),
    (48, 3, 2, 1),
    (64, 3, 1, 1),
    (96, 3, 2, 1),
    (96, 3, 1, 0),
    (128, 3, 1, 0),
]
# The outputs for a square, a figurine and a margin. One more rounds them up to 32.
HEADS = [range(0, 17), range(17, 24), range(24, 31)]
OUTPUTS = 32
BATCH = 128
RATE = 3e-3
SMOOTHING = 0.01
HELD_BACK = 6_000


def network() -> nn.Sequential:
    parts: list[nn.Module] = []
    inputs = 1
    for outputs, side, stride, padding in LAYERS:
        parts += [nn.Conv2d(inputs, outputs, side, stride, padding, bias=False)]
        parts += [nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        inputs = outputs
    return nn.Sequential(*parts, nn.Conv2d(inputs, OUTPUTS, 1)).to(
        memory_format=torch.channels_last
    )


def varied(tiles: Tensor, kinds: Tensor) -> Tensor:
    """Mirrors some squares, and changes the greys, so that no tile is met twice."""
    count = len(tiles)
    is_mirrored = (kinds == 0) & (torch.rand(count) < 0.3)
    tiles = torch.where(is_mirrored[:, None, None], tiles.flip(2), tiles) / 255
    tiles = tiles ** (1 + 0.35 * torch.randn(count, 1, 1).clamp(-1, 1.5))
    return tiles + torch.randn_like(tiles) * 0.04 * torch.rand(count, 1, 1) ** 2


def logarithms(model: nn.Module, tiles: Tensor, is_own: Tensor) -> Tensor:
    """Of each class's chance among those of its tile's head."""
    inputs = (1 - 2 * tiles)[:, None].contiguous(memory_format=torch.channels_last)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        outputs = model(inputs)
    scores: Tensor = outputs.float().flatten(1)
    return scores.masked_fill(~is_own, -1e4).log_softmax(1)


def write(model: nn.Sequential, path: Path) -> None:
    """Each layer as a unit, 16-bit weights by row, column, input and output, and its biases."""
    layers = [
        nn.utils.fuse_conv_bn_eval(model[at], model[at + 1]) for at in range(0, len(model) - 1, 3)
    ]
    parts = []
    for layer in [*layers, model[-1]]:
        weights = layer.weight.detach().permute(2, 3, 1, 0).numpy()
        unit = np.abs(weights).max() / 32767
        parts += [np.array(unit, "<f4"), np.round(weights / unit).astype("<i2")]
        parts += [layer.bias.detach().numpy().astype("<f4")]
    path.write_bytes(b"".join(it.tobytes() for it in parts))


def fit(out: Path, passes: int, files: list[str]) -> None:
    torch.manual_seed(1)
    tiles, labels = (
        torch.from_numpy(np.concatenate([np.load(it)[name] for it in files]))
        for name in ("tiles", "labels")
    )
    kinds = labels[:, 0].long()
    targets = labels[:, 1].long() + torch.tensor([it.start for it in HEADS])[kinds]
    masks = torch.tensor([[at in head for at in range(OUTPUTS)] for head in HEADS])
    model, checkpoint = network(), out.with_suffix(".pt")
    if checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    steps = (len(tiles) - HELD_BACK) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, steps * passes, pct_start=0.08, anneal_strategy="linear"
    )
    for done in range(1, passes + 1):
        model.train()
        began = time.process_time()
        for batch in (torch.randperm(len(tiles) - HELD_BACK) + HELD_BACK).split(BATCH)[:steps]:
            is_own = masks[kinds[batch]]
            found = logarithms(model, varied(tiles[batch], kinds[batch]), is_own)
            spread = -((found * is_own).sum(1) / is_own.sum(1)).mean()
            loss = nn.functional.nll_loss(found, targets[batch]) + SMOOTHING * spread
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        model.eval()
        with torch.no_grad():
            own = kinds[:HELD_BACK]
            found = logarithms(model, tiles[:HELD_BACK] / 255, masks[own])
        is_right = (found.argmax(1) == targets[:HELD_BACK]).float()
        shares = ", ".join(f"{is_right[own == it].mean():.2%}" for it in range(len(HEADS)))
        print(f"Pass {done} in {time.process_time() - began:.0f} s. Right: {shares}", flush=True)
        torch.save(model.state_dict(), checkpoint)
        write(model, out)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    fit(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
