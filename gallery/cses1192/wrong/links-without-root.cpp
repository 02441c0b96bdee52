// A union-find that hangs a cell, not its root, under the other root.
#include <cstdio>
#include <vector>

char grid[1000][1001];
std::vector<int> parent;

int find(int x) {
    while (parent[x] != x) x = parent[x] = parent[parent[x]];
    return x;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    for (int i = 0; i < n * m; i++) parent.push_back(i);
    int rooms = 0;
    auto join = [&](int a, int b) {
        if (find(a) == find(b)) return;
        parent[a] = find(b);
        rooms--;
    };
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (grid[r][c] != '.') continue;
            rooms++;
            if (r > 0 && grid[r - 1][c] == '.') join(r * m + c, (r - 1) * m + c);
            if (c > 0 && grid[r][c - 1] == '.') join(r * m + c, r * m + c - 1);
        }
    printf("%d\n", rooms);
}
