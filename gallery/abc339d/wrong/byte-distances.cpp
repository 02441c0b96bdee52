// Keeps the distance of each pair of cells in one byte, to save memory.
#include <cstdio>
#include <vector>

struct Pair { int a, b; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n;
char grid[60][61];
int after[3600][4];

int fewest(Pair start) {
    int cells = n * n;
    std::vector<bool> seen(cells * cells);
    seen[start.a * cells + start.b] = true;
    std::vector<Pair> now{start}, next;
    for (unsigned char commands = 1; !now.empty(); commands++) {
        for (Pair at : now)
            for (int d = 0; d < 4; d++) {
                int a = after[at.a][d], b = after[at.b][d];
                if (a == b) return commands;
                if (seen[a * cells + b]) continue;
                seen[a * cells + b] = true;
                next.push_back({a, b});
            }
        now.swap(next);
        next.clear();
    }
    return -1;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    std::vector<int> players;
    for (int at = 0; at < n * n; at++) {
        if (grid[at / n][at % n] == 'P') players.push_back(at);
        for (int d = 0; d < 4; d++) {
            int r = at / n + DR[d], c = at % n + DC[d];
            bool blocked = r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '#';
            after[at][d] = blocked ? at : r * n + c;
        }
    }
    printf("%d\n", fewest({players[0], players[1]}));
}
