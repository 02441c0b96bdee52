// Looks for a bad neighbour below the last row too, where an earlier maze is still stored.
#include <cstdio>
#include <vector>

struct Cell { int r, c; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m;
char grid[51][51];

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; }

std::vector<char> reach(Cell start) {
    std::vector<char> seen(n * m);
    if (grid[start.r][start.c] == '#') return seen;
    std::vector<Cell> todo{start};
    seen[start.r * m + start.c] = true;
    for (size_t i = 0; i < todo.size(); i++)
        for (int d = 0; d < 4; d++) {
            int r = todo[i].r + DR[d], c = todo[i].c + DC[d];
            if (!inside(r, c) || grid[r][c] == '#' || seen[r * m + c]) continue;
            seen[r * m + c] = true;
            todo.push_back({r, c});
        }
    return seen;
}

bool solve() {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            for (int d = 0; d < 4 && grid[r][c] == '.'; d++) {
                int y = r + DR[d], x = c + DC[d];
                if (y >= 0 && x >= 0 && grid[y][x] == 'B') grid[r][c] = '#';
            }
    std::vector<char> escapes = reach({n - 1, m - 1});
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'G' && !escapes[r * m + c]) return false;
            if (grid[r][c] == 'B' && escapes[r * m + c]) return false;
        }
    return true;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t-- > 0) {
        scanf("%d %d", &n, &m);
        for (int r = 0; r < n; r++) scanf("%s", grid[r]);
        puts(solve() ? "Yes" : "No");
    }
}
