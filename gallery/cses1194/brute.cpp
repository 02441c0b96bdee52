// Plays step by step: the monsters spread, and then every place where you could be spreads.
#include <cstdio>
#include <string>
#include <vector>

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::string> grid;
    for (char row[1001]; int(grid.size()) < n; grid.push_back(row)) scanf("%s", row);
    std::vector<std::string> way(n * m);
    for (int turn = 0; turn <= n * m; turn++) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++)
                if (grid[r][c] == 'A' && (r == 0 || c == 0 || r == n - 1 || c == m - 1)) {
                    printf("YES\n%zu\n%s\n", way[r * m + c].size(), way[r * m + c].c_str());
                    return 0;
                }
        std::vector<std::string> next = grid;
        for (char who : {'M', 'A'})
            for (int r = 0; r < n; r++)
                for (int c = 0; c < m; c++)
                    for (int d = 0; d < 4 && grid[r][c] == who; d++) {
                        int y = r + DR[d], x = c + DC[d];
                        if (y < 0 || y >= n || x < 0 || x >= m || next[y][x] == '#') continue;
                        if (who == 'A' && next[y][x] != '.') continue;
                        next[y][x] = who;
                        if (who == 'A') way[y * m + x] = way[r * m + c] + "DURL"[d];
                    }
        if (next == grid) break;
        grid = next;
    }
    puts("NO");
}
