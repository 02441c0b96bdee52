// The ways to a cell are those to the cell above it and those to the cell on its left.
#include <cstdio>
#include <vector>

const int MOD = 1000000007;

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> ways(n);
    ways[0] = 1;
    for (int r = 0; r < n; r++) {
        char row[1001];
        scanf("%s", row);
        for (int c = 0; c < n; c++) {
            if (row[c] == '*') ways[c] = 0;
            else if (c > 0) ways[c] = (ways[c] + ways[c - 1]) % MOD;
        }
    }
    printf("%d\n", ways[n - 1]);
}
