// Has no queue, and scans the whole box once for each day.
#include <cstdio>

const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int box[1000][1000];

int main() {
    int m, n, unripe = 0;
    scanf("%d %d", &m, &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            scanf("%d", &box[r][c]);
            if (box[r][c] == 0) unripe++;
        }
    int days = 0;
    for (int day = 1; day == days + 1; day++)
        for (int y = 0; y < n; y++)
            for (int x = 0; x < m; x++)
                for (int d = 0; d < 4 && box[y][x] == day; d++) {
                    int r = y + DR[d], c = x + DC[d];
                    if (r < 0 || r >= n || c < 0 || c >= m || box[r][c] != 0) continue;
                    box[r][c] = day + 1;
                    unripe--;
                    days = day;
                }
    printf("%d\n", unripe > 0 ? -1 : days);
}
