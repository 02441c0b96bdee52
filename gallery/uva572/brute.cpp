// Starts with a deposit for each cell with oil, and merges those of every two cells that touch.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Oil { int r, c, deposit; };

int main() {
    int m, n;
    while (scanf("%d %d", &m, &n) == 2 && m != 0) {
        std::vector<Oil> cells;
        for (int at = 0; at < m * n; at++) {
            char cell;
            scanf(" %c", &cell);
            if (cell == '@') cells.push_back({at / n, at % n, at});
        }
        size_t deposits = cells.size();
        for (const Oil& a : cells)
            for (const Oil& b : cells) {
                if (abs(a.r - b.r) > 1 || abs(a.c - b.c) > 1 || a.deposit == b.deposit) continue;
                int gone = b.deposit;
                for (Oil& other : cells)
                    if (other.deposit == gone) other.deposit = a.deposit;
                deposits--;
            }
        printf("%zu\n", deposits);
    }
}
