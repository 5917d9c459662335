"""Tries every set of pitches in which no two are neighbours."""

n: int = int(input())
earnings: list[int] = [int(word) for word in input().split()]
plans: list[int] = [plan for plan in range(1 << n) if plan & (plan << 1) == 0]
print(max(sum(earnings[i] for i in range(n) if plan >> i & 1) for plan in plans))
