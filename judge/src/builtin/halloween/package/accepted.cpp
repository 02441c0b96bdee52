// A breadth-first search over the positions of all three ghosts.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// Whether one ghost's move from p to p2 clashes with another's from q to q2.
static bool clash(int p, int p2, int q, int q2) { return p2 == q2 || (p2 == q && q2 == p); }

static int solve(const std::string& map, int width, int ghosts) {
    // Number the corridor cells, and list for each where a ghost can be a step later.
    std::vector<int> number(map.size(), -1);
    std::vector<std::vector<int>> moves;
    for (size_t cell = 0; cell < map.size(); cell++)
        if (map[cell] != '#') number[cell] = moves.size(), moves.emplace_back();
    for (size_t cell = 0; cell < map.size(); cell++)
        for (int offset : {0, -1, 1, -width, width})
            if (map[cell] != '#' && map[cell + offset] != '#')
                moves[number[cell]].push_back(number[cell + offset]);

    // An absent ghost gets a cell of its own, which leads nowhere.
    std::array<unsigned char, 3> start, goal;
    for (int g = 0; g < 3; g++) {
        if (g >= ghosts) moves.push_back({int(moves.size())});
        start[g] = g < ghosts ? number[map.find('a' + g)] : moves.size() - 1;
        goal[g] = g < ghosts ? number[map.find('A' + g)] : moves.size() - 1;
    }

    const int n = moves.size();
    std::vector<short> steps(n * n * n, -1);
    std::vector<std::array<unsigned char, 3>> queue = {start};
    steps[(start[0] * n + start[1]) * n + start[2]] = 0;
    for (size_t head = 0; head < queue.size(); head++) {
        const int a = queue[head][0], b = queue[head][1], c = queue[head][2];
        const int so_far = steps[(a * n + b) * n + c];
        if (queue[head] == goal) return so_far;
        for (int a2 : moves[a])
            for (int b2 : moves[b]) {
                if (clash(a, a2, b, b2)) continue;
                for (int c2 : moves[c]) {
                    short& known = steps[(a2 * n + b2) * n + c2];
                    if (known >= 0 || clash(a, a2, c, c2) || clash(b, b2, c, c2)) continue;
                    known = so_far + 1;
                    queue.push_back({(unsigned char)a2, (unsigned char)b2, (unsigned char)c2});
                }
            }
    }
    return -1;
}

int main() {
    int width, height, ghosts;
    while (std::cin >> width >> height >> ghosts && width > 0) {
        std::string map, row;
        for (int r = 0; r < height; r++) {
            std::getline(std::cin >> std::ws, row);
            map += row.substr(0, width);
        }
        printf("%d\n", solve(map, width, ghosts));
    }
}
