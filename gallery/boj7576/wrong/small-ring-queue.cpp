// Has a ring of 100000 places for a queue, which a wide enough front overruns.
#include <cstdio>

struct Visit { int r, c, day; };
const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int box[1000][1000];

struct Ring {
    static const int SIZE = 100000;
    Visit items[SIZE];
    int head, tail;
    bool empty() const { return head == tail; }
    Visit front() const { return items[head]; }
    void pop() { head = (head + 1) % SIZE; }
    void push(Visit item) { items[tail] = item, tail = (tail + 1) % SIZE; }
} todo;

int main() {
    int m, n, unripe = 0;
    scanf("%d %d", &m, &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            scanf("%d", &box[r][c]);
            if (box[r][c] == 0) unripe++;
            if (box[r][c] == 1) todo.push({r, c, 0});
        }
    int days = 0;
    while (!todo.empty()) {
        Visit at = todo.front();
        todo.pop();
        for (int d = 0; d < 4; d++) {
            int r = at.r + DR[d], c = at.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || box[r][c] != 0) continue;
            box[r][c] = 1;
            unripe--;
            days = at.day + 1;
            todo.push({r, c, days});
        }
    }
    printf("%d\n", unripe > 0 ? -1 : days);
}
