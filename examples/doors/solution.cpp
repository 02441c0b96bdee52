// A breadth-first search over a cell and whether the key is held.
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    const int width = m + 1;
    std::string map(width, '#'), row;
    while (std::cin >> row) map += row + '#';
    map.append(width, '#');

    std::vector<int> steps(2 * map.size(), -1);
    const auto slot = [](int cell, bool has_key) { return 2 * cell + has_key; };
    std::queue<std::pair<int, bool>> queue;
    queue.emplace(map.find('S'), false);
    steps[slot(map.find('S'), false)] = 0;
    for (; !queue.empty(); queue.pop()) {
        const int cell = queue.front().first;
        const bool had_key = queue.front().second;
        if (map[cell] == 'G') return std::cout << steps[slot(cell, had_key)] << '\n', 0;
        for (int next : {cell - 1, cell + 1, cell - width, cell + width}) {
            const bool has_key = had_key || map[next] == 'K';
            if (map[next] == '#' || (map[next] == 'D' && !has_key) || steps[slot(next, has_key)] >= 0) continue;
            steps[slot(next, has_key)] = steps[slot(cell, had_key)] + 1;
            queue.emplace(next, has_key);
        }
    }
    std::cout << "-1\n";
}
