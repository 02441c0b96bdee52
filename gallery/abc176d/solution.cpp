// A 0-1 breadth-first search: a walk goes to the front of the queue, and a jump to the back.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <vector>

struct Visit { int r, c, jumps; };
const int NEVER = 1000000000;
char grid[1000][1001];

int main() {
    int h, w, sr, sc, gr, gc;
    scanf("%d %d %d %d %d %d", &h, &w, &sr, &sc, &gr, &gc);
    sr--, sc--, gr--, gc--;
    for (int r = 0; r < h; r++) scanf("%s", grid[r]);

    std::vector<int> best(h * w, NEVER);
    std::deque<Visit> todo{{sr, sc, 0}};
    best[sr * w + sc] = 0;
    while (!todo.empty()) {
        Visit at = todo.front();
        todo.pop_front();
        if (at.jumps > best[at.r * w + at.c]) continue;
        for (int dr = -2; dr <= 2; dr++)
            for (int dc = -2; dc <= 2; dc++) {
                int r = at.r + dr, c = at.c + dc;
                if (r < 0 || r >= h || c < 0 || c >= w || grid[r][c] == '#') continue;
                bool walk = abs(dr) + abs(dc) <= 1;
                int jumps = at.jumps + !walk;
                if (best[r * w + c] <= jumps) continue;
                best[r * w + c] = jumps;
                if (walk) todo.push_front({r, c, jumps});
                else todo.push_back({r, c, jumps});
            }
    }
    int answer = best[gr * w + gc];
    printf("%d\n", answer == NEVER ? -1 : answer);
}
