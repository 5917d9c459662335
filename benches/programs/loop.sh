#!/bin/sh
# The stress test that people write by hand: loop.sh CASES 'GENERATOR' TRUSTED 'COMMAND'
for seed in $(seq "$1"); do
    $2 "$seed" > in.txt
    $3 < in.txt > expected.txt
    $4 < in.txt > actual.txt
    cmp -s expected.txt actual.txt || exit 1
done
