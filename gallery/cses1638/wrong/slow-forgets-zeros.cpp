// Remembers results with 0 for "not yet known", and so works out each dead end again and again.
#include <cstdio>

const int MOD = 1000000007;
int n;
char grid[1000][1001];
int known[1000][1000];

int ways(int r, int c) {
    if (r == n || c == n || grid[r][c] == '*') return 0;
    if (r == n - 1 && c == n - 1) return 1;
    if (known[r][c] != 0) return known[r][c];
    return known[r][c] = (ways(r + 1, c) + ways(r, c + 1)) % MOD;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%d\n", ways(0, 0));
}
