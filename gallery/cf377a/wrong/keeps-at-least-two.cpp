// Counts the cells to keep only as it finds neighbours, and so never stops at the first cell alone.
#include <cstdio>
#include <vector>

struct Cell { int r, c; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m, k;
char grid[500][501];

bool is_empty(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] == '.'; }

std::vector<Cell> search() {
    std::vector<Cell> order;
    std::vector<char> seen(n * m);
    int first = 0;
    while (!is_empty(first / m, first % m)) first++;
    order.push_back({first / m, first % m});
    seen[first] = true;
    for (size_t i = 0; i < order.size(); i++)
        for (int d = 0; d < 4; d++) {
            int r = order[i].r + DR[d], c = order[i].c + DC[d];
            if (!is_empty(r, c) || seen[r * m + c]) continue;
            seen[r * m + c] = true;
            order.push_back({r, c});
        }
    return order;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    std::vector<Cell> order = search();
    size_t keep = order.size() - k, kept = 1;
    while (kept < order.size())
        if (++kept == keep) break;
    for (size_t i = kept; i < order.size(); i++) grid[order[i].r][order[i].c] = 'X';
    for (int r = 0; r < n; r++) puts(grid[r]);
}
