// Lists one diagonal twice among the eight directions, and so leaves out up and to the right.
#include <cstdio>

const int DR[] = {-1, -1, -1, 0, 0, 1, 1, 1}, DC[] = {-1, 0, -1, -1, 1, -1, 0, 1};
int m, n;
char grid[100][101];

void drain(int r, int c) {
    if (r < 0 || r >= m || c < 0 || c >= n || grid[r][c] != '@') return;
    grid[r][c] = '*';
    for (int d = 0; d < 8; d++) drain(r + DR[d], c + DC[d]);
}

int main() {
    while (scanf("%d %d", &m, &n) == 2 && m != 0) {
        for (int r = 0; r < m; r++) scanf("%s", grid[r]);
        int deposits = 0;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (grid[r][c] == '@') {
                    drain(r, c);
                    deposits++;
                }
        printf("%d\n", deposits);
    }
}
