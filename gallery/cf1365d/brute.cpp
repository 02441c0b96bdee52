// Tries every set of cells that the exit could be left joined to: it grows from the exit, and each
// empty cell that it meets is either taken in or walled.
#include <cstdio>
#include <string>

const char JOINED = 'o';

bool possible(std::string maze, int width, int exit) {
    for (int at = width; at <= exit; at++) {
        if (maze[at] == '#' || maze[at] == JOINED) continue;
        bool met = at == exit;
        for (int step : {-1, 1, -width, width}) met = met || maze[at + step] == JOINED;
        if (!met) continue;
        if (maze[at] == 'B') return false;
        bool empty = maze[at] == '.';
        maze[at] = '#';
        if (empty && possible(maze, width, exit)) return true;
        maze[at] = JOINED;
        return possible(maze, width, exit);
    }
    return maze.find('G') == std::string::npos;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t-- > 0) {
        int n, m;
        scanf("%d %d", &n, &m);
        int width = m + 2;
        std::string maze((n + 2) * width, '#');
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) scanf(" %c", &maze[r * width + c]);
        puts(possible(maze, width, n * width + m) ? "Yes" : "No");
    }
}
