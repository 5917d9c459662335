"""A small board for 2048, as a student would generate it."""

import random
import sys

random.seed(int(sys.argv[1]))
n: int = random.randint(2, 4)
print(n)
for row in range(n):
    print(*(random.choice([0, 2, 2, 4, 8, 16]) if row else 2 ** random.randint(1, 9) for _ in range(n)))
