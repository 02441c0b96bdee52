// Gives one way to each empty cell of the first row and column, even behind a trap.
#include <cstdio>
#include <vector>

const int MOD = 1000000007;

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> ways(n);
    for (int r = 0; r < n; r++) {
        char row[1001];
        scanf("%s", row);
        for (int c = 0; c < n; c++) {
            if (row[c] == '*') ways[c] = 0;
            else if (r == 0 || c == 0) ways[c] = 1;
            else ways[c] = (ways[c] + ways[c - 1]) % MOD;
        }
    }
    printf("%d\n", ways[n - 1]);
}
