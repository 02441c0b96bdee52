// The same rules and the exact format, as a testlib validator. Run as `with_testlib KIND`.
#include <numeric>
#include <set>
#include <vector>

#include "testlib.h"

static std::pair<int, int> pair_within(int least, int greatest, int least_second, int greatest_second) {
    const int first = inf.readInt(least, greatest, "first");
    inf.readSpace();
    const int second = inf.readInt(least_second, greatest_second, "second");
    inf.readEoln();
    return {first, second};
}

// Reads m edges, which must connect n vertices.
static void edges(int n, int m, bool is_simple) {
    std::vector<int> leader(n + 1);
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](int v) {
        while (leader[v] != v) v = leader[v] = leader[leader[v]];
        return v;
    };
    std::set<std::pair<int, int>> seen;
    int pieces = n;
    while (m--) {
        const auto [u, v] = pair_within(1, n, 1, n);
        ensuref(!is_simple || (u != v && seen.insert(std::minmax(u, v)).second), "not simple");
        const int a = find(u), b = find(v);
        leader[a] = b;
        pieces -= a != b;
    }
    ensuref(pieces == 1, "not connected");
}

int main(int, char** argv) {
    const std::string kind = argv[1];
    registerValidation();
    if (kind == "tree") {
        const auto [n, q] = pair_within(200000, 200000, 200000, 200000);
        edges(n, n - 1, false);
        for (int i = 0; i < q; i++) pair_within(1, n, 1, n);
    } else if (kind == "graph") {
        const auto [n, m] = pair_within(100000, 100000, 200000, 200000);
        edges(n, m, true);
    } else if (kind == "permutation") {
        const int n = inf.readInt(1000000, 1000000, "n");
        inf.readEoln();
        std::vector<char> seen(n + 1);
        for (const int value : inf.readInts(n, 1, n, "p")) ensuref(!seen[value]++, "repeated");
        inf.readEoln();
    } else {
        inf.readToken("[a-z]{1000000,1000000}", "s");
        inf.readEoln();
    }
    inf.readEof();
}
