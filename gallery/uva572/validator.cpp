// Checks what the rules cannot say: that no deposit has more than 100 cells.
// Reads a file on standard input, and exits 0 if it is valid.
#include <cstdio>
#include <cstring>

int m, n;
char grid[100][102];

int drain(int r, int c) {
    if (r < 0 || r >= m || c < 0 || c >= n || grid[r][c] != '@') return 0;
    grid[r][c] = '*';
    int cells = 1;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) cells += drain(r + dr, c + dc);
    return cells;
}

bool read_field() {
    if (scanf("%9d %9d", &m, &n) != 2) return false;
    if (m == 0 && n == 0) return true;
    if (m < 1 || m > 100 || n < 1 || n > 100) return false;
    for (int r = 0; r < m; r++)
        if (scanf("%101s", grid[r]) != 1 || int(strlen(grid[r])) != n) return false;
    return true;
}

int main() {
    for (int field = 1;; field++) {
        if (!read_field()) {
            fprintf(stderr, "case %d: expected \"0 0\", or a grid with sides of 1 to 100\n", field);
            return 1;
        }
        if (m == 0) return 0;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++) {
                int cells = drain(r, c);
                if (cells <= 100) continue;
                fprintf(stderr, "case %d: the deposit at row %d, column %d has %d cells, "
                                "more than 100\n",
                        field, r + 1, c + 1, cells);
                return 1;
            }
    }
}
