// Going Together: a breadth-first search over the squares of three robots.
#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

using State = std::array<int, 3>;

static int side;
static std::string board;

static State obey(const State& from, int down, int right) {
    State to = from;
    for (int& square : to) {
        int r = square / side + down, c = square % side + right;
        if (r >= 0 && r < side && c >= 0 && c < side && board[r * side + c] != '#') square = r * side + c;
    }
    // A robot that has run into another goes back, which may send the one behind it back too.
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 3; i++)
            if (std::count(to.begin(), to.end(), to[i]) > 1) to[i] = from[i];
    return to;
}

static std::string solve() {
    const int area = side * side;
    std::vector<short> commands(area * area * area, -1);
    auto known = [&](const State& s) -> short& { return commands[(s[0] * area + s[1]) * area + s[2]]; };
    std::queue<State> queue;
    queue.push({int(board.find('A')), int(board.find('B')), int(board.find('C'))});
    for (known(queue.front()) = 0; !queue.empty(); queue.pop()) {
        const State now = queue.front();
        bool done = now[0] != now[1] && now[0] != now[2] && now[1] != now[2];
        for (int square : now) done &= board[square] == 'X';
        if (done) return std::to_string(known(now));
        for (const State& next : {obey(now, -1, 0), obey(now, 1, 0), obey(now, 0, -1), obey(now, 0, 1)})
            if (known(next) < 0) known(next) = known(now) + 1, queue.push(next);
    }
    return "trapped";
}

int main() {
    int cases;
    std::cin >> cases;
    for (int number = 1; number <= cases; number++) {
        std::cin >> side;
        board.assign(side * side, '.');
        for (char& square : board) std::cin >> square;
        std::cout << "Case " << number << ": " << solve() << '\n';
    }
}
