// Always walls a cell with the fewest empty neighbours, though it may join two loops.
#include <cstdio>
#include <set>
#include <utility>

const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m, k;
char grid[500][501];

bool is_empty(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] == '.'; }

int neighbours(int r, int c) {
    int count = 0;
    for (int d = 0; d < 4; d++) count += is_empty(r + DR[d], c + DC[d]);
    return count;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    std::set<std::pair<int, int>> best;
    for (int at = 0; at < n * m; at++)
        if (is_empty(at / m, at % m)) best.insert({neighbours(at / m, at % m), at});
    for (; k > 0; k--) {
        int at = best.begin()->second;
        best.erase(best.begin());
        grid[at / m][at % m] = 'X';
        for (int d = 0; d < 4; d++) {
            int r = at / m + DR[d], c = at % m + DC[d];
            if (!is_empty(r, c)) continue;
            best.erase({neighbours(r, c) + 1, r * m + c});
            best.insert({neighbours(r, c), r * m + c});
        }
    }
    for (int r = 0; r < n; r++) puts(grid[r]);
}
