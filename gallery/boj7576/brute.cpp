// Plays day by day, on a fresh copy of the box.
#include <cstdio>
#include <vector>

int main() {
    int m, n;
    scanf("%d %d", &m, &n);
    int width = m + 2;
    std::vector<int> box((n + 2) * width, -1);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) scanf("%d", &box[r * width + c]);
    for (int day = 0;; day++) {
        std::vector<int> next = box;
        bool all_ripe = true;
        for (int at = 0; at < int(box.size()); at++) {
            if (box[at] != 0) continue;
            all_ripe = false;
            for (int step : {-1, 1, -width, width})
                if (box[at + step] == 1) next[at] = 1;
        }
        if (next == box) {
            printf("%d\n", all_ripe ? day : -1);
            return 0;
        }
        box = next;
    }
}
