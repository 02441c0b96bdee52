// Numbers the floor cells, and lets neighbours take the smaller number until nothing changes.
#include <cstdio>

char grid[1002][1003];
int label[1002][1002];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++) {
        scanf("%s", grid[r] + 1);
        for (int c = 1; c <= m; c++) label[r][c] = grid[r][c] == '.' ? r * m + c : 0;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) {
                int around[] = {label[r - 1][c], label[r + 1][c], label[r][c - 1], label[r][c + 1]};
                for (int other : around)
                    if (other != 0 && other < label[r][c]) label[r][c] = other, changed = true;
            }
    }
    int rooms = 0;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) rooms += label[r][c] == r * m + c;
    printf("%d\n", rooms);
}
