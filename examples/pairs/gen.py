"""Prints a small random input for the seed that it is given."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(1)
print(n, random.randint(0, 9))
print(*(random.randint(-9, 20) for _ in range(n)))
