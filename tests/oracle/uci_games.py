"""Has python-chess drive `dufresne uci` through whole games, with each of its options."""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit, PlayResult, SimpleEngine

SETTINGS: list[dict[str, str | int | bool | None]] = [
    {"Hash": 2},
    {"Threads": 2},
    {"UCI_LimitStrength": True, "UCI_Elo": 1400},
    {"UCI_LimitStrength": False, "Threads": 1},
]


def play_out(engine: SimpleEngine, board: chess.Board, limit: Limit, ponder: bool) -> str:
    """python-chess raises an error at an illegal move, or at a line that it cannot read."""
    game = object()
    while not board.is_game_over(claim_draw=True):
        played: PlayResult = engine.play(
            board, limit, game=game, ponder=ponder, info=chess.engine.INFO_ALL
        )
        if played.move is None or played.info.get("pv", [None])[0] != played.move:
            sys.exit(f"no move, or not that of the best line, in {board.fen()}")
        board.push(played.move)
    return board.result(claim_draw=True)


def won_endings(files: chess.syzygy.Tablebase, chance: random.Random) -> Iterator[chess.Board]:
    """Endless positions that White wins only after long manoeuvres."""
    while True:
        board, symbols = chess.Board.empty(), chance.choice(["KBNk", "KQkr", "KRk"])
        for symbol, square in zip(symbols, chance.sample(chess.SQUARES, 4), strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and 20 < (files.get_dtz(board) or 0) < 90:
            yield board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--syzygy", type=Path, help="a folder of Syzygy files for four pieces")
    arguments = parser.parse_args()
    chance = random.Random(1)
    with SimpleEngine.popen_uci([arguments.program, "uci"]) as engine:
        engine.configure({"Tables": False})
        for number, settings in enumerate(SETTINGS):
            engine.configure(settings)
            shuffled = chess.Board.from_chess960_pos(chance.randrange(960))
            board = shuffled if number % 2 else chess.Board()
            limit = Limit(white_clock=0.2, black_clock=0.2, white_inc=0.002, black_inc=0.002)
            result = play_out(engine, board, limit, ponder=number != 2)
            print(f"{settings}: {result} after {board.ply()} plies")

        lines = engine.analyse(chess.Board(), Limit(depth=8), multipv=4)
        if len({line["pv"][0] for line in lines}) != 4:
            sys.exit("MultiPV gave no four different lines")

        if arguments.syzygy:
            engine.configure({"SyzygyPath": str(arguments.syzygy)})
            with chess.syzygy.open_tablebase(str(arguments.syzygy)) as files:
                for board, _ in zip(won_endings(files, chance), range(12), strict=False):
                    fen = board.fen()
                    if play_out(engine, board, Limit(depth=1), ponder=False) != "1-0":
                        sys.exit(f"with Syzygy files, {fen} was not won")
            print("With Syzygy files, 12 long endings were won at depth 1.")


if __name__ == "__main__":
    main()
