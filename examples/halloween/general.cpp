// The Morning after Halloween on a map of any size, with up to six ghosts: an A* search, whose
// estimate is the most steps that any two ghosts would need if they were alone.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

using Position = std::vector<int>;  // For each ghost, the number of its corridor cell.

// Whether one ghost's move from p to p2 clashes with another's from q to q2.
static bool clash(int p, int p2, int q, int q2) { return p2 == q2 || (p2 == q && q2 == p); }

struct Search {
    std::vector<std::vector<int>> moves;  // For each cell, where a ghost can be a step later.
    Position start, goal;
    int cells = 0, ghosts = 0;
    // pairs[g][h][p * cells + q], for h <= g: the steps from p and q to the goals of g and h, or -1.
    std::vector<std::vector<std::vector<int>>> pairs;
    std::unordered_map<uint64_t, int> depths;
    std::priority_queue<std::tuple<int, int, uint64_t>> queue;  // Least total first, then deepest.

    std::vector<int> distances(int g, int h) const {
        std::vector<int> steps(cells * cells, -1), order = {goal[g] * cells + goal[h]};
        steps[order[0]] = 0;
        for (size_t head = 0; head < order.size(); head++) {
            const int p = order[head] / cells, q = order[head] % cells;
            for (int p2 : moves[p])
                for (int q2 : moves[q]) {
                    if ((g == h ? p2 != q2 : clash(p, p2, q, q2)) || steps[p2 * cells + q2] >= 0) continue;
                    steps[p2 * cells + q2] = steps[order[head]] + 1;
                    order.push_back(p2 * cells + q2);
                }
        }
        return steps;
    }

    // Tries each move of ghost g and of those after it. The ghosts before it have moved to `to`.
    void expand(const Position& from, Position& to, int g, uint64_t key, int depth, int estimate) {
        if (g == ghosts) {
            int& known = depths.emplace(key, depth + 1).first->second;
            if (depth < known) known = depth, queue.emplace(-depth - estimate, depth, key);
            return;
        }
        for (int next : depth == 0 ? Position{from[g]} : moves[from[g]]) {
            int most = estimate;
            to[g] = next;
            for (int h = 0; h <= g && most >= 0; h++) {
                const int steps = pairs[g][h][next * cells + to[h]];
                const bool is_legal = h == g || !clash(from[g], next, from[h], to[h]);
                most = is_legal && steps >= 0 ? std::max(most, steps) : -1;
            }
            if (most >= 0) expand(from, to, g + 1, key * cells + next, depth, most);
        }
    }

    int solve() {
        pairs.resize(ghosts);
        for (int g = 0; g < ghosts; g++)
            for (int h = 0; h <= g; h++) pairs[g].push_back(distances(g, h));
        Position from = start, to = start;
        expand(from, to, 0, 0, 0, 0);
        while (!queue.empty()) {
            const int depth = std::get<1>(queue.top());
            uint64_t key = std::get<2>(queue.top());
            queue.pop();
            if (depths[key] < depth) continue;
            for (int g = ghosts - 1; g >= 0; g--) from[g] = key % cells, key /= cells;
            if (from == goal) return depth;
            expand(from, to, 0, 0, depth + 1, 0);
        }
        return -1;
    }
};

int main() {
    int width, height, ghosts;
    while (std::cin >> width >> height >> ghosts && width > 0) {
        std::string map, row;
        for (int r = 0; r < height; r++) {
            std::getline(std::cin >> std::ws, row);
            map += row.substr(0, width);
        }
        Search search;
        std::vector<int> number(map.size(), -1);
        for (size_t cell = 0; cell < map.size(); cell++)
            if (map[cell] != '#') number[cell] = search.cells++;
        search.moves.resize(search.cells);
        for (size_t cell = 0; cell < map.size(); cell++)
            for (int offset : {0, -1, 1, -width, width})
                if (map[cell] != '#' && map[cell + offset] != '#')
                    search.moves[number[cell]].push_back(number[cell + offset]);
        search.ghosts = ghosts;
        for (int g = 0; g < ghosts; g++) {
            search.start.push_back(number[map.find('a' + g)]);
            search.goal.push_back(number[map.find('A' + g)]);
        }
        std::cout << search.solve() << '\n';
    }
}
