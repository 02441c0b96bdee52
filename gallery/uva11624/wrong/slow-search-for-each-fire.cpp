// Runs a search from each fire in turn, which goes on wherever it is earlier than those before.
#include <cstdio>
#include <queue>
#include <vector>

struct Visit { int r, c, time; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int rows, columns;
char grid[1000][1001];

bool inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < columns; }
bool is_exit(int r, int c) { return r == 0 || r == rows - 1 || c == 0 || c == columns - 1; }

std::vector<int> first;

int spread(int start_r, int start_c, bool joe) {
    std::queue<Visit> todo;
    first[start_r * columns + start_c] = 0;
    for (todo.push({start_r, start_c, 0}); !todo.empty(); todo.pop()) {
        Visit at = todo.front();
        if (joe && is_exit(at.r, at.c)) return at.time + 1;
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (!inside(r, c) || grid[r][c] == '#') continue;
            if (first[r * columns + c] <= at.time + 1) continue;
            first[r * columns + c] = at.time + 1;
            todo.push({r, c, at.time + 1});
        }
    }
    return -1;
}

int escape() {
    first.assign(rows * columns, 1000000000);
    int joe_r = 0, joe_c = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            if (grid[r][c] == 'F') spread(r, c, false);
            if (grid[r][c] == 'J') joe_r = r, joe_c = c;
        }
    return spread(joe_r, joe_c, true);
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
