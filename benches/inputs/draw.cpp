// The baseline for drawing: what a setter writes with mt19937 and printf. Run as `draw KIND SEED`.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

using Edges = std::vector<std::pair<int, int>>;
static std::mt19937 random_bits;

static int below(int limit) { return random_bits() % limit; }

static std::vector<int> permutation(int n) {
    std::vector<int> p(n);
    std::iota(p.begin(), p.end(), 1);
    std::shuffle(p.begin(), p.end(), random_bits);
    return p;
}

static Edges tree(int n) {
    Edges edges;
    for (int v = 1; v < n; v++) edges.push_back({below(v), v});
    return edges;
}

static void print_shuffled(int n, Edges edges) {
    std::vector<int> name = permutation(n);
    std::shuffle(edges.begin(), edges.end(), random_bits);
    for (auto [u, v] : edges) {
        if (below(2)) std::swap(u, v);
        std::printf("%d %d\n", name[u], name[v]);
    }
}

int main(int, char** argv) {
    const std::string kind = argv[1];
    random_bits.seed(std::atoi(argv[2]));
    if (kind == "tree") {
        const int n = 200000, q = 200000;
        std::printf("%d %d\n", n, q);
        print_shuffled(n, tree(n));
        for (int i = 0; i < q; i++) std::printf("%d %d\n", 1 + below(n), 1 + below(n));
    } else if (kind == "graph") {
        const int n = 100000, m = 200000;
        Edges edges = tree(n);
        std::set<std::pair<int, int>> used(edges.begin(), edges.end());
        while (edges.size() < m) {
            const int u = below(n), v = below(n);
            if (u < v && used.insert({u, v}).second) edges.push_back({u, v});
        }
        std::printf("%d %d\n", n, m);
        print_shuffled(n, edges);
    } else if (kind == "permutation") {
        const int n = 1000000;
        const std::vector<int> p = permutation(n);
        std::printf("%d\n", n);
        for (int i = 0; i < n; i++) std::printf("%d%c", p[i], i + 1 < n ? ' ' : '\n');
    } else {
        std::string word(1000000, 'a');
        for (char& letter : word) letter += below(26);
        std::printf("%s\n", word.c_str());
    }
}
