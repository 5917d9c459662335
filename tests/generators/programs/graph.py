from random import *
import time
seed(time.time())
n = randint(2, 12)
m = randint(1, n * (n - 1) // 2)
edges = set()
while len(edges) < m:
    a, b = randint(1, n), randint(1, n)
    if a < b:
        edges.add((a, b))
print(n, m)
for a, b in sorted(edges):
    print(a, b)
