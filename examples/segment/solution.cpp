// The best segment that ends here either extends the one before, or begins anew.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    long long best = -1000000000, here = 0, a;
    while (n-- && std::scanf("%lld", &a) == 1) {
        here = std::max(here, 0LL) + a;
        best = std::max(best, here);
    }
    std::printf("%lld\n", best);
}
