// A depth-first search that unmarks cells as it backs out, and so tries every way.
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

struct Cell { int r, c; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
const char LETTERS[] = "LRUD";
const int NEVER = 1000000000;
int n, m;
char grid[1000][1001];

bool is_open(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != '#'; }
bool is_exit(Cell at) { return at.r == 0 || at.r == n - 1 || at.c == 0 || at.c == m - 1; }

std::vector<int> times_from(const std::vector<Cell>& sources) {
    std::vector<int> time(n * m, NEVER);
    std::queue<Cell> todo;
    for (Cell at : sources) {
        time[at.r * m + at.c] = 0;
        todo.push(at);
    }
    for (; !todo.empty(); todo.pop()) {
        Cell at = todo.front();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (!is_open(r, c) || time[r * m + c] != NEVER) continue;
            time[r * m + c] = time[at.r * m + at.c] + 1;
            todo.push({r, c});
        }
    }
    return time;
}

std::vector<int> danger;
std::string way;

bool escape(Cell at) {
    if (is_exit(at)) return true;
    grid[at.r][at.c] = '#';
    for (int d = 0; d < 4; d++) {
        int r = at.r + DR[d], c = at.c + DC[d];
        if (!is_open(r, c) || danger[r * m + c] <= int(way.size()) + 1) continue;
        way.push_back(LETTERS[d]);
        if (escape({r, c})) return true;
        way.pop_back();
    }
    grid[at.r][at.c] = '.';
    return false;
}

int main() {
    scanf("%d %d", &n, &m);
    Cell start{};
    std::vector<Cell> monsters;
    for (int r = 0; r < n; r++) {
        scanf("%s", grid[r]);
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'A') start = {r, c};
            if (grid[r][c] == 'M') monsters.push_back({r, c});
        }
    }
    danger = times_from(monsters);
    if (escape(start)) printf("YES\n%zu\n%s\n", way.size(), way.c_str());
    else puts("NO");
}
