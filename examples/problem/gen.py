"""An ordinary generator. It knows nothing of twincheck."""

import random

n: int = random.randint(1, 14)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
