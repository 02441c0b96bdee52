"""Counts the rooms of a map."""

import sys
from collections import deque

rows = sys.stdin.read().split()[2:]
floor = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
rooms = 0
while floor:
    rooms += 1
    todo = deque([floor.pop()])
    while todo:
        r, c = todo.popleft()
        near = floor & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        floor -= near
        todo.extend(near)
print(rooms)
