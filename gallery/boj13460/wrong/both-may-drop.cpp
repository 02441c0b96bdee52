// Looks at the red marble first, and so wins when both drop in one tilt.
#include <cstdio>
#include <queue>

struct State { int red, blue, tilts; };
const int MOST_TILTS = 10;
int n, m;
char board[101];
bool seen[100][100];

int roll(int at, int step) {
    while (board[at] != 'O' && board[at + step] != '#') at += step;
    return at;
}

int fewest(State start) {
    std::queue<State> todo;
    seen[start.red][start.blue] = true;
    for (todo.push(start); !todo.empty(); todo.pop()) {
        State at = todo.front();
        if (at.tilts >= MOST_TILTS) break;
        for (int step : {-1, 1, -m, m}) {
            int red = roll(at.red, step), blue = roll(at.blue, step);
            if (board[red] == 'O') return at.tilts + 1;
            if (board[blue] == 'O') continue;
            if (red == blue) {
                if ((at.blue - at.red) * step > 0) red -= step;
                else blue -= step;
            }
            if (seen[red][blue]) continue;
            seen[red][blue] = true;
            todo.push({red, blue, at.tilts + 1});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d", &n, &m);
    State start{};
    for (int at = 0; at < n * m; at++) {
        scanf(" %c", &board[at]);
        if (board[at] == 'R') start.red = at;
        if (board[at] == 'B') start.blue = at;
    }
    printf("%d\n", fewest(start));
}
