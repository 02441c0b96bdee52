// One breadth-first search for the fire and Joe together. The fire goes first, so it wins ties.
#include <cstdio>
#include <queue>

struct Visit { int r, c, time; bool joe; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int rows, columns;
char grid[1000][1001];

bool inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < columns; }
bool is_exit(int r, int c) { return r == 0 || r == rows - 1 || c == 0 || c == columns - 1; }

int escape() {
    std::queue<Visit> todo;
    Visit joe{};
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            if (grid[r][c] == 'F') todo.push({r, c, 0, false});
            if (grid[r][c] == 'J') joe = {r, c, 0, true};
        }
    todo.push(joe);
    while (!todo.empty()) {
        Visit at = todo.front();
        todo.pop();
        if (at.joe && is_exit(at.r, at.c)) return at.time + 1;
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (!inside(r, c) || grid[r][c] != '.') continue;
            // Fire that follows Joe into a cell can never catch up with him.
            grid[r][c] = '#';
            todo.push({r, c, at.time + 1, at.joe});
        }
    }
    return -1;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t-- > 0) {
        scanf("%d %d", &rows, &columns);
        for (int r = 0; r < rows; r++) scanf("%s", grid[r]);
        int minutes = escape();
        if (minutes < 0) puts("IMPOSSIBLE");
        else printf("%d\n", minutes);
    }
}
