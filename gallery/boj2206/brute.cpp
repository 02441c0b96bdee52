// Clears each cell in turn, and relaxes the lengths on that map until nothing changes.
#include <cstdio>
#include <vector>

const int NEVER = 1000000000;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int width = m + 2, start = width + 1, goal = n * width + m, best = NEVER;
    std::vector<char> grid((n + 2) * width, ' ');
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) scanf(" %c", &grid[r * width + c]);
    for (int cleared = start; cleared <= goal; cleared++) {
        if (grid[cleared] == ' ') continue;
        std::vector<int> length(grid.size(), NEVER);
        length[start] = 1;
        for (bool changed = true; changed;) {
            changed = false;
            for (int at = start; at <= goal; at++)
                for (int step : {-1, 1, -width, width})
                    if ((grid[at] == '0' || at == cleared) && length[at + step] + 1 < length[at])
                        length[at] = length[at + step] + 1, changed = true;
        }
        if (length[goal] < best) best = length[goal];
    }
    printf("%d\n", best == NEVER ? -1 : best);
}
