// Visits every state: a cell, the steps left so far, and the steps right so far.
#include <array>
#include <cstdio>
#include <set>
#include <vector>

char grid[2002][2003];
bool reached[2002][2002];

int main() {
    int n, m, start_r, start_c, x, y;
    scanf("%d %d %d %d %d %d", &n, &m, &start_r, &start_c, &x, &y);
    for (int r = 1; r <= n; r++) scanf("%s", grid[r] + 1);
    std::set<std::array<int, 4>> seen;
    std::vector<std::array<int, 4>> todo{{{start_r, start_c, 0, 0}}};
    int cells = 0;
    while (!todo.empty()) {
        std::array<int, 4> state = todo.back();
        todo.pop_back();
        int r = state[0], c = state[1], left = state[2], right = state[3];
        // A walk of more than n * m steps has a loop, and can do without it.
        if (grid[r][c] != '.' || left > x || right > y || left + right > n * m) continue;
        if (!seen.insert(state).second) continue;
        cells += !reached[r][c];
        reached[r][c] = true;
        todo.push_back({{r - 1, c, left, right}});
        todo.push_back({{r + 1, c, left, right}});
        todo.push_back({{r, c - 1, left + 1, right}});
        todo.push_back({{r, c + 1, left, right + 1}});
    }
    printf("%d\n", cells);
}
