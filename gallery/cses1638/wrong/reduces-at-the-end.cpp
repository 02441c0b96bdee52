// Counts in 64 bits, and takes the remainder only at the end.
#include <cstdio>
#include <vector>

const int MOD = 1000000007;

int main() {
    int n;
    scanf("%d", &n);
    std::vector<unsigned long long> ways(n);
    ways[0] = 1;
    for (int r = 0; r < n; r++) {
        char row[1001];
        scanf("%s", row);
        for (int c = 0; c < n; c++) {
            if (row[c] == '*') ways[c] = 0;
            else if (c > 0) ways[c] += ways[c - 1];
        }
    }
    printf("%llu\n", ways[n - 1] % MOD);
}
