"""A right solution to the card game. Tests make wrong ones by replacing parts of it."""


def lead(cards: list) -> int:
    leads = [0] * (len(cards) + 1)
    for length in range(len(cards)):
        ends = zip(cards, cards[length:], leads, leads[1:])
        leads = [max(left - without_left, right - without_right) for left, right, without_right, without_left in ends]
    return leads[0]


for _ in range(int(input())):
    input()
    row = list(map(int, input().split()))
    print((sum(row) + lead(row)) // 2)
