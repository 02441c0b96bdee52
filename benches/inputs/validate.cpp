// The baseline for validating: the rules, but not the white space, with scanf. Run as `validate KIND`.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <vector>

static void require(bool holds) {
    if (!holds) std::exit(1);
}

static int number(int least, int greatest) {
    int value;
    require(std::scanf("%d", &value) == 1 && least <= value && value <= greatest);
    return value;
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
        const int u = number(1, n), v = number(1, n);
        require(!is_simple || (u != v && seen.insert(std::minmax(u, v)).second));
        const int a = find(u), b = find(v);
        leader[a] = b;
        pieces -= a != b;
    }
    require(pieces == 1);
}

int main(int, char** argv) {
    const std::string kind = argv[1];
    if (kind == "tree") {
        const int n = number(200000, 200000), q = number(200000, 200000);
        edges(n, n - 1, false);
        for (int i = 0; i < 2 * q; i++) number(1, n);
    } else if (kind == "graph") {
        const int n = number(100000, 100000), m = number(200000, 200000);
        edges(n, m, true);
    } else if (kind == "permutation") {
        const int n = number(1000000, 1000000);
        std::vector<char> seen(n + 1);
        for (int i = 0; i < n; i++) require(!seen[number(1, n)]++);
    } else {
        static char word[1000002];
        require(std::scanf("%1000001s", word) == 1 && word[999999] && !word[1000000]);
        for (const char* letter = word; *letter; letter++) require('a' <= *letter && *letter <= 'z');
    }
    char surplus;
    require(std::scanf(" %c", &surplus) == EOF);
}
