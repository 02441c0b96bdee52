// Numbers the deposits in one byte.
#include <cstdio>

int m, n;
char grid[100][101];

void drain(int r, int c) {
    if (r < 0 || r >= m || c < 0 || c >= n || grid[r][c] != '@') return;
    grid[r][c] = '*';
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) drain(r + dr, c + dc);
}

int main() {
    while (scanf("%d %d", &m, &n) == 2 && m != 0) {
        for (int r = 0; r < m; r++) scanf("%s", grid[r]);
        unsigned char deposits = 0;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (grid[r][c] == '@') {
                    drain(r, c);
                    deposits++;
                }
        printf("%d\n", deposits);
    }
}
