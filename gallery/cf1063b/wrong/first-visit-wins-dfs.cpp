// A depth-first search that never returns to a cell, even with more steps to spare.
#include <cstdio>

int n, m, x, y;
char grid[2000][2001];

bool is_free(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != '*'; }

int reach(int r, int c, int left, int right) {
    if (!is_free(r, c) || left > x || right > y) return 0;
    grid[r][c] = '*';
    int cells = 1 + reach(r - 1, c, left, right);
    cells += reach(r, c + 1, left, right + 1);
    cells += reach(r + 1, c, left, right);
    return cells + reach(r, c - 1, left + 1, right);
}

int main() {
    int r, c;
    scanf("%d %d %d %d %d %d", &n, &m, &r, &c, &x, &y);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    printf("%d\n", reach(r - 1, c - 1, 0, 0));
}
