// Looks at every cell of every rectangle.
#include <cstdio>

char grid[1000][1001];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int y = 0; y < n; y++) scanf("%s", grid[y]);
    while (q-- > 0) {
        int y1, x1, y2, x2, trees = 0;
        scanf("%d %d %d %d", &y1, &x1, &y2, &x2);
        for (int y = y1 - 1; y < y2; y++)
            for (int x = x1 - 1; x < x2; x++) trees += grid[y][x] == '*';
        printf("%d\n", trees);
    }
}
