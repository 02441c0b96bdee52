// Has no queue, and scans every pair of cells for those at the present distance.
#include <cstdio>
#include <vector>

struct Pair { int a, b; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n;
char grid[60][61];
int after[3600][4];

int fewest(Pair start) {
    int cells = n * n;
    std::vector<int> dist(cells * cells, -1);
    dist[start.a * cells + start.b] = 0;
    bool grew = true;
    for (int commands = 1; grew; commands++) {
        grew = false;
        for (int p = 0; p < cells; p++)
            for (int q = 0; q < cells; q++) {
                if (dist[p * cells + q] != commands - 1) continue;
                for (int d = 0; d < 4; d++) {
                    int a = after[p][d], b = after[q][d];
                    if (a == b) return commands;
                    if (dist[a * cells + b] < 0) dist[a * cells + b] = commands, grew = true;
                }
            }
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
