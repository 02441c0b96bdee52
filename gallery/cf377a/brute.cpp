// Tries each cell as the next wall, and takes the first that leaves the rest connected.
#include <cstdio>

int n, m, k;
char grid[502][503];

int repaint(int r, int c, char from, char to) {
    if (grid[r][c] != from) return 0;
    grid[r][c] = to;
    return 1 + repaint(r - 1, c, from, to) + repaint(r + 1, c, from, to) +
           repaint(r, c - 1, from, to) + repaint(r, c + 1, from, to);
}

int regions() {
    int count = 0;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) count += repaint(r, c, '.', 'o') > 0;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) repaint(r, c, 'o', '.');
    return count;
}

void add_wall() {
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            if (grid[r][c] != '.') continue;
            grid[r][c] = 'X';
            if (regions() == 1) return;
            grid[r][c] = '.';
        }
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 1; r <= n; r++) scanf("%s", grid[r] + 1);
    while (k-- > 0) add_wall();
    for (int r = 1; r <= n; r++) puts(grid[r] + 1);
}
