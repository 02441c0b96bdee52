// One breadth-first search from all the monsters, and one from A that keeps ahead of them.
#include <algorithm>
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
    std::vector<int> danger = times_from(monsters);

    std::vector<int> time(n * m, NEVER), step(n * m);
    std::queue<Cell> todo;
    time[start.r * m + start.c] = 0;
    for (todo.push(start); !todo.empty(); todo.pop()) {
        Cell at = todo.front();
        int now = time[at.r * m + at.c];
        if (is_exit(at)) {
            std::string way;
            while (at.r != start.r || at.c != start.c) {
                int d = step[at.r * m + at.c];
                way += LETTERS[d];
                at = {at.r - DR[d], at.c - DC[d]};
            }
            std::reverse(way.begin(), way.end());
            printf("YES\n%d\n%s\n", now, way.c_str());
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (!is_open(r, c) || time[r * m + c] != NEVER) continue;
            if (danger[r * m + c] <= now + 1) continue;
            time[r * m + c] = now + 1;
            step[r * m + c] = d;
            todo.push({r, c});
        }
    }
    puts("NO");
}
