// Counts the rooms of a map, as contestants write C++.
#include <bits/stdc++.h>
using namespace std;

int n, m;
vector<string> grid;

bool wall_up(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] != '.') return false;
    grid[r][c] = '#';
    wall_up(r - 1, c), wall_up(r + 1, c), wall_up(r, c - 1), wall_up(r, c + 1);
    return true;
}

int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m;
    grid.resize(n);
    for (auto& row : grid) cin >> row;
    int rooms = 0;
    for (int cell = 0; cell < n * m; cell++) rooms += wall_up(cell / m, cell % m);
    cout << rooms << endl;
}
