// The Morning after Halloween: a breadth-first search over the cells of three ghosts.
#include <array>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

using State = std::array<int, 3>;

static short steps[128][128][128];

static bool collide(int from1, int to1, int from2, int to2) {
    return to1 == to2 || (to1 == from2 && to2 == from1);
}

int main() {
    int width, height, ghosts;
    while (std::cin >> width >> height >> ghosts && width > 0) {
        std::vector<std::string> rows(height);
        for (std::string& row : rows) std::getline(std::cin >> std::ws, row);

        int id[16][16], cells = 0;
        State start, goal;
        std::vector<int> next[128];
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++) {
                char letter = rows[r][c];
                if (letter == '#') continue;
                int here = id[r][c] = cells++;
                next[here].push_back(here);
                for (int other : {rows[r - 1][c] != '#' ? id[r - 1][c] : -1, rows[r][c - 1] != '#' ? id[r][c - 1] : -1})
                    if (other >= 0) next[here].push_back(other), next[other].push_back(here);
                if (letter >= 'a') start[letter - 'a'] = here;
                else if (letter >= 'A') goal[letter - 'A'] = here;
            }
        for (int g = ghosts; g < 3; g++, cells++) start[g] = goal[g] = cells, next[cells] = {cells};

        for (int a = 0; a < cells; a++)
            for (int b = 0; b < cells; b++) memset(steps[a][b], -1, cells * sizeof(short));
        std::queue<State> queue({start});
        steps[start[0]][start[1]][start[2]] = 0;
        for (; !queue.empty() && queue.front() != goal; queue.pop()) {
            auto [a, b, c] = queue.front();
            for (int x : next[a])
                for (int y : next[b])
                    for (int z : next[c]) {
                        if (collide(a, x, b, y) || collide(a, x, c, z) || collide(b, y, c, z)) continue;
                        if (steps[x][y][z] < 0) steps[x][y][z] = steps[a][b][c] + 1, queue.push({x, y, z});
                    }
        }
        std::cout << steps[goal[0]][goal[1]][goal[2]] << '\n';
    }
}
