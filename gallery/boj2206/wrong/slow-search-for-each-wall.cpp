// Clears each wall in turn, and searches the whole map again.
#include <cstdio>
#include <queue>
#include <vector>

struct Visit { int r, c, length; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m;
char grid[1000][1001];

int shortest() {
    std::vector<char> seen(n * m);
    std::queue<Visit> todo;
    seen[0] = true;
    for (todo.push({0, 0, 1}); !todo.empty(); todo.pop()) {
        Visit at = todo.front();
        if (at.r == n - 1 && at.c == m - 1) return at.length;
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            if (grid[r][c] == '1' || seen[r * m + c]) continue;
            seen[r * m + c] = true;
            todo.push({r, c, at.length + 1});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    int best = shortest();
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (grid[r][c] != '1') continue;
            grid[r][c] = '0';
            int length = shortest();
            if (length > 0 && (best < 0 || length < best)) best = length;
            grid[r][c] = '1';
        }
    printf("%d\n", best);
}
