// Keeps a copy of the whole way with each cell in the queue.
#include <cstdio>
#include <queue>
#include <string>

struct Cell { int r, c; };
struct Visit { int r, c; std::string way; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
const char LETTERS[] = "LRUD";
char grid[1000][1001];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    Cell start{}, goal{};
    for (int r = 0; r < n; r++) {
        scanf("%s", grid[r]);
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'A') start = {r, c};
            if (grid[r][c] == 'B') goal = {r, c};
        }
    }

    std::queue<Visit> todo;
    todo.push({start.r, start.c, ""});
    grid[start.r][start.c] = '#';
    while (!todo.empty()) {
        Visit at = todo.front();
        todo.pop();
        if (at.r == goal.r && at.c == goal.c) {
            printf("YES\n%zu\n%s\n", at.way.size(), at.way.c_str());
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '#') continue;
            grid[r][c] = '#';
            todo.push({r, c, at.way + LETTERS[d]});
        }
    }
    puts("NO");
}
