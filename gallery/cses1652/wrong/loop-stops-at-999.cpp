// Fills the whole table in a loop that stops one short of the largest side.
#include <cstdio>

const int MOST = 1000;
char grid[MOST + 1][MOST + 2];
int sum[MOST + 1][MOST + 1];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int y = 1; y <= n; y++) scanf("%s", grid[y] + 1);
    for (int y = 1; y < MOST; y++)
        for (int x = 1; x < MOST; x++)
            sum[y][x] = sum[y - 1][x] + sum[y][x - 1] - sum[y - 1][x - 1] + (grid[y][x] == '*');
    while (q-- > 0) {
        int y1, x1, y2, x2;
        scanf("%d %d %d %d", &y1, &x1, &y2, &x2);
        int trees = sum[y2][x2] - sum[y1 - 1][x2] - sum[y2][x1 - 1] + sum[y1 - 1][x1 - 1];
        printf("%d\n", trees);
    }
}
