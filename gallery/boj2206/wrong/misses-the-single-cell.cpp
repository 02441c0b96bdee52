// Looks for the goal only among neighbours, and so misses it when it is the start.
#include <cstdio>
#include <queue>
#include <vector>

struct Visit { int r, c, broken, length; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m;
char grid[1000][1001];

int shortest() {
    std::vector<char> seen(2 * n * m);
    std::queue<Visit> todo;
    seen[0] = true;
    for (todo.push({0, 0, 0, 1}); !todo.empty(); todo.pop()) {
        Visit at = todo.front();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = at.broken + (grid[r][c] == '1');
            int state = (broken * n + r) * m + c;
            if (broken > 1 || seen[state]) continue;
            if (r == n - 1 && c == m - 1) return at.length + 1;
            seen[state] = true;
            todo.push({r, c, broken, at.length + 1});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%d\n", shortest());
}
