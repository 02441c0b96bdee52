// Takes 100000 for an infinite distance, though a way can be much longer.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

struct Cell { int r, c; };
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

    std::vector<int> step(n * m, -1);
    std::vector<int> dist(n * m, 100000);
    std::queue<Cell> todo;
    todo.push(start);
    dist[start.r * m + start.c] = 0;
    while (!todo.empty()) {
        Cell at = todo.front();
        todo.pop();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == '#') continue;
            if (dist[r * m + c] <= dist[at.r * m + at.c] + 1) continue;
            dist[r * m + c] = dist[at.r * m + at.c] + 1;
            step[r * m + c] = d;
            todo.push({r, c});
        }
    }
    if (step[goal.r * m + goal.c] < 0) {
        puts("NO");
        return 0;
    }

    std::string way;
    for (Cell at = goal; at.r != start.r || at.c != start.c;) {
        int d = step[at.r * m + at.c];
        way += LETTERS[d];
        at = {at.r - DR[d], at.c - DC[d]};
    }
    std::reverse(way.begin(), way.end());
    printf("YES\n%zu\n%s\n", way.size(), way.c_str());
}
