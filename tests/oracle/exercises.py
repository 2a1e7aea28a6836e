"""Makes exercises on each topic of chess, and has python-chess find every answer to each."""

import argparse
import io
import re
import subprocess
import sys

import chess
import chess.pgn

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    next_board = board.copy(stack=False)
    next_board.push(move)
    return next_board


def mates(board: chess.Board, move: chess.Move, moves: int) -> bool:
    """Whether it leads to mate within so many moves, whatever is answered."""
    played = after(board, move)
    if moves == 1 or not any(played.legal_moves):
        return played.is_checkmate()
    answered = (after(played, reply) for reply in played.legal_moves)
    return all(any(mates(it, move, moves - 1) for move in it.legal_moves) for it in answered)


def spoil(board: chess.Board, move: chess.Move) -> int:
    return WORTH.get(board.piece_type_at(move.to_square) or 0, 0)


def does(task: str, board: chess.Board, move: chess.Move) -> bool:
    """Whether a move does what the task says, which is all that a learner is told."""
    if found := re.search(r"mate in (one|two)", task):
        return mates(board, move, 1 if found[1] == "one" else 2)
    if found := re.search(r"capture something with a (\w+)", task):
        kind = chess.PIECE_NAMES.index(found[1])
        return board.is_capture(move) and board.piece_type_at(move.from_square) == kind
    if found := re.search(r"take the (\w+) on (\w\d)", task):
        square, kind = chess.parse_square(found[2]), chess.PIECE_NAMES.index(found[1])
        is_taken = after(board, move).color_at(square) != (not board.turn)
        return board.piece_at(square) == chess.Piece(kind, not board.turn) and is_taken
    if "most valuable" in task:
        return spoil(board, move) == max(spoil(board, it) for it in board.legal_moves)
    if "is in check" in task:
        return board.is_check()
    if "Castle there" in task:
        return board.is_castling(move)
    if "draw at once" in task:
        return after(board, move).result() == "1/2-1/2"
    if "start the count again" in task:
        return board.is_zeroing(move)
    sys.exit(f"this task is not understood: {task}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--count", default="50", help="for each topic")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()

    def ask(*words: str) -> str:
        return subprocess.check_output([options.program, "exercises", *words], text=True)

    topics = [line.split()[0] for line in ask("--game", "chess").splitlines()]
    positions = set()
    for topic in topics:
        text = io.StringIO(ask(topic, "--count", options.count, "--seed", options.seed))
        while (game := chess.pgn.read_game(text)) is not None:
            board, task = game.board(), " ".join(str(game).split())
            answers = [move for move in board.legal_moves if does(task, board, move)]
            if not board.is_valid() or answers != list(game.mainline_moves())[:1]:
                sys.exit(f"{topic}: python-chess finds {answers} in\n{game}")
            positions.add((topic, board.fen()))
    if len(positions) != len(topics) * int(options.count):
        sys.exit(f"there were only {len(positions)} different exercises")
    print(f"python-chess finds our one answer to {len(positions)} exercises, {len(topics)} topics")


if __name__ == "__main__":
    main()
