// Walls up one room at a time with a flood fill, and counts the fills.
#include <cstdio>
#include <queue>

struct Cell { int r, c; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m;
char grid[1000][1001];

void fill(Cell start) {
    std::queue<Cell> todo;
    todo.push(start);
    grid[start.r][start.c] = '#';
    for (; !todo.empty(); todo.pop()) {
        Cell at = todo.front();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] != '.') continue;
            grid[r][c] = '#';
            todo.push({r, c});
        }
    }
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    int rooms = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (grid[r][c] == '.') {
                fill({r, c});
                rooms++;
            }
    printf("%d\n", rooms);
}
