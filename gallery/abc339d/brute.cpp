// Relaxes the commands still needed from every pair of cells until nothing changes.
#include <cstdio>
#include <vector>

const int NEVER = 1000000000;

int main() {
    int n;
    scanf("%d", &n);
    int side = n + 2, cells = side * side;
    std::vector<char> grid(cells, '#');
    std::vector<int> open, players, needed(cells * cells, NEVER);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) {
            int at = r * side + c;
            scanf(" %c", &grid[at]);
            if (grid[at] != '#') open.push_back(at);
            if (grid[at] == 'P') players.push_back(at);
            needed[at * cells + at] = 0;
        }
    for (bool changed = true; changed;) {
        changed = false;
        for (int a : open)
            for (int b : open)
                for (int step : {-1, 1, -side, side}) {
                    int p = grid[a + step] == '#' ? a : a + step;
                    int q = grid[b + step] == '#' ? b : b + step;
                    int through = needed[p * cells + q] + 1;
                    if (through < needed[a * cells + b])
                        needed[a * cells + b] = through, changed = true;
                }
    }
    int answer = needed[players[0] * cells + players[1]];
    printf("%d\n", answer == NEVER ? -1 : answer);
}
