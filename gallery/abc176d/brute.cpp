// Relaxes every pair of road cells until nothing changes.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Road { int r, c, jumps; };
const int NEVER = 1000000000;

int main() {
    int h, w, sr, sc, gr, gc;
    scanf("%d %d %d %d %d %d", &h, &w, &sr, &sc, &gr, &gc);
    std::vector<Road> roads;
    for (int r = 1; r <= h; r++)
        for (int c = 1; c <= w; c++) {
            char cell;
            scanf(" %c", &cell);
            if (cell == '.') roads.push_back({r, c, r == sr && c == sc ? 0 : NEVER});
        }
    for (bool changed = true; changed;) {
        changed = false;
        for (const Road& from : roads)
            for (Road& to : roads) {
                int down = abs(from.r - to.r), across = abs(from.c - to.c);
                if (down > 2 || across > 2) continue;
                int jumps = from.jumps + (down + across == 1 ? 0 : 1);
                if (jumps < to.jumps) to.jumps = jumps, changed = true;
            }
    }
    for (const Road& road : roads)
        if (road.r == gr && road.c == gc) printf("%d\n", road.jumps == NEVER ? -1 : road.jumps);
}
