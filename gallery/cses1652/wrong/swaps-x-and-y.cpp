// Reads each corner as a column and then a row.
#include <cstdio>

int sum[1001][1001];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int y = 1; y <= n; y++) {
        char row[1001];
        scanf("%s", row);
        for (int x = 1; x <= n; x++)
            sum[y][x] = sum[y - 1][x] + sum[y][x - 1] - sum[y - 1][x - 1] + (row[x - 1] == '*');
    }
    while (q-- > 0) {
        int y1, x1, y2, x2;
        scanf("%d %d %d %d", &x1, &y1, &x2, &y2);
        int trees = sum[y2][x2] - sum[y1 - 1][x2] - sum[y2][x1 - 1] + sum[y1 - 1][x1 - 1];
        printf("%d\n", trees);
    }
}
