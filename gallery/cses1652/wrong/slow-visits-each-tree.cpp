// Lists the trees, and tests each of them against each rectangle.
#include <cstdio>
#include <vector>

struct Tree { int y, x; };
std::vector<Tree> forest;

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int y = 1; y <= n; y++) {
        char row[1001];
        scanf("%s", row);
        for (int x = 1; x <= n; x++)
            if (row[x - 1] == '*') forest.push_back({y, x});
    }
    while (q-- > 0) {
        int y1, x1, y2, x2;
        scanf("%d %d %d %d", &y1, &x1, &y2, &x2);
        int trees = 0;
        for (Tree t : forest) trees += y1 <= t.y && t.y <= y2 && x1 <= t.x && t.x <= x2;
        printf("%d\n", trees);
    }
}
