#!/bin/sh
# The stress test that people write by hand: loop.sh PYTHON TRUSTED CASES COMMAND...
python=$1 trusted=$2 cases=$3
shift 3
generator='
import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(2, 6)
print(n)
for row in range(n):
    print(*(random.choice([0, 2, 2, 4, 8]) if row else 2 for _ in range(n)))'
for seed in $(seq "$cases"); do
    "$python" -S -c "$generator" "$seed" > in.txt
    "$trusted" < in.txt > expected.txt
    "$@" < in.txt > actual.txt
    cmp -s expected.txt actual.txt || exit 1
done
