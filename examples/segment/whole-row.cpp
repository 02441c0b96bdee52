// Partial: the whole row is best only if no number is negative.
#include <cstdio>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    long long sum = 0, a;
    while (n-- && std::scanf("%lld", &a) == 1) sum += a;
    std::printf("%lld\n", sum);
}
