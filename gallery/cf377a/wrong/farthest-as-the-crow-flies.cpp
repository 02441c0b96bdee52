// Walls the cells farthest from the first one, but measures as if there were no walls.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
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
    Cell first = order[0];
    auto far = [&](Cell at) { return abs(at.r - first.r) + abs(at.c - first.c); };
    std::stable_sort(order.begin(), order.end(), [&](Cell a, Cell b) { return far(a) < far(b); });
    for (; k > 0; k--) {
        grid[order.back().r][order.back().c] = 'X';
        order.pop_back();
    }
    for (int r = 0; r < n; r++) puts(grid[r]);
}
