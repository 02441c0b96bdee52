// Plays minute by minute, on a map of every burning cell and every cell where Joe could be.
#include <cstdio>
#include <string>

const char OUTSIDE = ' ';

int escape(std::string maze, int width) {
    for (int minute = 1;; minute++) {
        std::string next = maze;
        for (int at = 0; at < int(maze.size()); at++) {
            if (maze[at] == OUTSIDE || maze[at] == '#') continue;
            for (int step : {-1, 1, -width, width}) {
                char beside = maze[at + step];
                if (maze[at] == 'J' && beside == OUTSIDE) return minute;
                if (beside == 'F' || (beside == 'J' && next[at] == '.')) next[at] = beside;
            }
        }
        if (next == maze) return -1;
        maze = next;
    }
}

int main() {
    int t;
    scanf("%d", &t);
    while (t-- > 0) {
        int rows, columns;
        scanf("%d %d", &rows, &columns);
        int width = columns + 2;
        std::string maze((rows + 2) * width, OUTSIDE);
        for (int r = 1; r <= rows; r++)
            for (int c = 1; c <= columns; c++) scanf(" %c", &maze[r * width + c]);
        int minutes = escape(maze, width);
        if (minutes < 0) puts("IMPOSSIBLE");
        else printf("%d\n", minutes);
    }
}
