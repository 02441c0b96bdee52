// Trusts a blank margin round the field, though an earlier and larger field is still stored there.
#include <cstdio>
#include <cstring>

int m, n;
char grid[102][102];
bool seen[102][102];

void drain(int r, int c) {
    if (grid[r][c] != '@' || seen[r][c]) return;
    seen[r][c] = true;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) drain(r + dr, c + dc);
}

int main() {
    while (scanf("%d %d", &m, &n) == 2 && m != 0) {
        memset(seen, 0, sizeof seen);
        for (int r = 1; r <= m; r++) scanf("%s", grid[r] + 1);
        int deposits = 0;
        for (int r = 1; r <= m; r++)
            for (int c = 1; c <= n; c++)
                if (grid[r][c] == '@' && !seen[r][c]) {
                    drain(r, c);
                    deposits++;
                }
        printf("%d\n", deposits);
    }
}
