// Numbers the cells row by row, and steps from the end of one row to the start of the next.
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
            int next = at.r * m + at.c + DR[d] * m + DC[d];
            if (next < 0 || next >= n * m) continue;
            int r = next / m, c = next % m;
            if (grid[r][c] != '.') continue;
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
