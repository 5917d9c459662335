"""A right solution to 2048. Tests make wrong ones by replacing parts of it."""

MOVES = 5


def slide(row: tuple) -> tuple:
    slid: list = []
    waiting = 0
    for tile in filter(None, row):
        if tile == waiting:
            slid[-1] *= 2
            waiting = 0
        else:
            slid.append(tile)
            waiting = tile
    return (*slid, *[0] * (len(row) - len(slid)))


def best(board: list, played: int) -> int:
    largest = max(map(max, board))
    # Slides left, then turns the board a quarter: four rounds try the four directions.
    for _ in range(4 if played < MOVES else 0):
        largest = max(largest, best([slide(row) for row in board], played + 1))
        board = list(zip(*board[::-1]))
    return largest


print(best([tuple(map(int, input().split())) for _ in range(int(input()))], 0))
