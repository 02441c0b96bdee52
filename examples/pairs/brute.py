"""Looks at every pair."""

from itertools import combinations

for _ in range(int(input())):
    n, k = map(int, input().split())
    a = map(int, input().split())
    print(sum(abs(x - y) <= k for x, y in combinations(a, 2)))
