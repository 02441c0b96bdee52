// Wrong: it takes the empty segment if every number is negative.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    long long best = 0, here = 0, a;
    while (n-- && std::scanf("%lld", &a) == 1) {
        here = std::max(here, 0LL) + a;
        best = std::max(best, here);
    }
    std::printf("%lld\n", best);
}
