# Tries every permutation. That is enough for subtask 1, and in subtask 3 the first one fits.
from itertools import permutations


def fits(minima, lines):
    for line in lines:
        if sorted(minima) != line:
            return False
        minima = list(map(min, minima, minima[1:]))
    return True


n = int(input())
lines = [sorted(map(int, input().split())) for _ in range(n)]
print(*next(p for p in permutations(range(1, n + 1)) if fits(p, lines)))
