// Lets each ripe tomato spread as far as it can before the next one starts.
#include <algorithm>
#include <cstdio>
#include <queue>

struct Visit { int r, c, day; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int box[1000][1000];

int main() {
    int m, n, unripe = 0;
    scanf("%d %d", &m, &n);
    std::queue<Visit> sources, todo;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            scanf("%d", &box[r][c]);
            if (box[r][c] == 0) unripe++;
            if (box[r][c] == 1) sources.push({r, c, 0});
        }
    int days = 0;
    while (!todo.empty() || !sources.empty()) {
        if (todo.empty()) {
            todo.push(sources.front());
            sources.pop();
        }
        Visit at = todo.front();
        todo.pop();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || box[r][c] != 0) continue;
            box[r][c] = 1;
            unripe--;
            days = std::max(days, at.day + 1);
            todo.push({r, c, at.day + 1});
        }
    }
    printf("%d\n", unripe > 0 ? -1 : days);
}
