// Keeps the steps taken in 16 bits, as if a walk crossed the map only a few times.
#include <cstdio>
#include <deque>
#include <vector>

struct Visit { int r, c; short left, right; };
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
const int NEVER = 2000000000;
int n, m, x, y;
char grid[2000][2001];

bool is_free(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != '*'; }

int reach(int start_r, int start_c) {
    std::vector<int> best(n * m, NEVER);
    std::deque<Visit> todo{{start_r, start_c, 0, 0}};
    best[start_r * m + start_c] = 0;
    int cells = 1;
    while (!todo.empty()) {
        Visit at = todo.front();
        todo.pop_front();
        for (int d = 0; d < 4; d++) {
            Visit to = at;
            to.r += DR[d], to.c += DC[d], to.left += DC[d] < 0, to.right += DC[d] > 0;
            if (!is_free(to.r, to.c) || to.left > x || to.right > y) continue;
            int& known = best[to.r * m + to.c];
            if (known != NEVER) continue;
            cells++;
            known = to.left;
            if (DC[d] != 0) todo.push_back(to);
            else todo.push_front(to);
        }
    }
    return cells;
}

int main() {
    int r, c;
    scanf("%d %d %d %d %d %d", &n, &m, &r, &c, &x, &y);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    printf("%d\n", reach(r - 1, c - 1));
}
