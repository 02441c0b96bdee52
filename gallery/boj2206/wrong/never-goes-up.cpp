// Leaves out the step up, as if a shortest way never needed it.
#include <cstdio>
#include <queue>
#include <vector>

struct Visit { int r, c, broken, length; };
const int DR[] = {0, 0, 1}, DC[] = {-1, 1, 0};
int n, m;
char grid[1000][1001];

int shortest() {
    std::vector<char> seen(2 * n * m);
    std::queue<Visit> todo;
    seen[0] = true;
    for (todo.push({0, 0, 0, 1}); !todo.empty(); todo.pop()) {
        Visit at = todo.front();
        if (at.r == n - 1 && at.c == m - 1) return at.length;
        for (int d = 0; d < 3; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = at.broken + (grid[r][c] == '1');
            int state = (broken * n + r) * m + c;
            if (broken > 1 || seen[state]) continue;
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
