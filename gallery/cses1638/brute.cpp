// Walks every way, one at a time.
#include <cstdio>

int n;
char grid[1000][1001];

long long ways(int r, int c) {
    if (r == n || c == n || grid[r][c] == '*') return 0;
    if (r == n - 1 && c == n - 1) return 1;
    return ways(r + 1, c) + ways(r, c + 1);
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%lld\n", ways(0, 0) % 1000000007);
}
