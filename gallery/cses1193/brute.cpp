// Relaxes each cell's distance to B until nothing changes, and then walks downhill from A.
#include <cstdio>

const int FAR = 1000000000;
const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
char grid[1002][1003];
int dist[1002][1002];

int main() {
    int n, m, ar = 0, ac = 0;
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++) scanf("%s", grid[r] + 1);
    for (int r = 0; r <= n + 1; r++)
        for (int c = 0; c <= m + 1; c++) {
            dist[r][c] = grid[r][c] == 'B' ? 0 : FAR;
            if (grid[r][c] == 'A') ar = r, ac = c;
        }
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++)
                for (int d = 0; d < 4; d++) {
                    int through = dist[r + DR[d]][c + DC[d]] + 1;
                    if (grid[r][c] != '#' && through < dist[r][c])
                        dist[r][c] = through, changed = true;
                }
    }
    if (dist[ar][ac] == FAR) {
        puts("NO");
        return 0;
    }
    printf("YES\n%d\n", dist[ar][ac]);
    while (dist[ar][ac] > 0) {
        int d = 0;
        while (dist[ar + DR[d]][ac + DC[d]] >= dist[ar][ac]) d++;
        putchar("DURL"[d]);
        ar += DR[d], ac += DC[d];
    }
    putchar('\n');
}
