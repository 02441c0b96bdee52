// Tries every series of up to ten tilts, and moves the marbles one cell at a time.
#include <cstdio>

const int DROPPED = -1;
int n, m, best = 11;
char board[101];

bool nudge(int& marble, int other, int step) {
    if (marble == DROPPED || board[marble + step] == '#' || marble + step == other) return false;
    marble = board[marble + step] == 'O' ? DROPPED : marble + step;
    return true;
}

void play(int red, int blue, int tilts) {
    if (blue == DROPPED || tilts >= best) return;
    if (red == DROPPED) {
        best = tilts;
        return;
    }
    const int steps[] = {-1, 1, -m, m};
    for (int step : steps) {
        int r = red, b = blue;
        while (nudge(r, b, step) || nudge(b, r, step)) {}
        if (r != red || b != blue) play(r, b, tilts + 1);
    }
}

int main() {
    int red = 0, blue = 0;
    scanf("%d %d", &n, &m);
    for (int at = 0; at < n * m; at++) {
        scanf(" %c", &board[at]);
        if (board[at] == 'R') red = at;
        if (board[at] == 'B') blue = at;
    }
    play(red, blue, 0);
    printf("%d\n", best > 10 ? -1 : best);
}
