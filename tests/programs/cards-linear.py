"""A right solution to the card game in linear time. Tests make wrong ones by replacing parts of it."""


def lead(cards: list) -> int:
    kept: list = []
    for card in cards:
        while len(kept) > 1 and kept[-2] <= kept[-1] >= card:
            card += -kept.pop() + kept.pop()
        kept.append(card)
    kept.sort(reverse=True)
    return sum(kept[::2]) - sum(kept[1::2])


for _ in range(int(input())):
    input()
    row = list(map(int, input().split()))
    print((sum(row) + lead(row)) // 2)
