"""Wrong: it assumes that the best plan uses every second pitch."""

input()
earnings: list[int] = [int(word) for word in input().split()]
print(max(sum(earnings[0::2]), sum(earnings[1::2])))
