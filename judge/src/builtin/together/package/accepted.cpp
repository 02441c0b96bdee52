// A breadth-first search over the sorted positions of the three robots.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

using Robots = std::array<int, 3>;

// The board with a frame of obstacles, row after row. A command is an offset in it.
static std::string board;

// Whether the robot on `from` moves: it does unless an obstacle or a robot that stays is ahead.
static bool moves(const Robots& robots, int from, int command) {
    const int square = from + command;
    if (board[square] == '#') return false;
    return !(std::count(robots.begin(), robots.end(), square) && !moves(robots, square, command));
}

static int solve(int stride) {
    const int n = board.size();
    std::vector<short> steps(n * n * n, -1);
    auto steps_to = [&](Robots& robots) -> short& {
        std::sort(robots.begin(), robots.end());
        return steps[(robots[0] * n + robots[1]) * n + robots[2]];
    };
    std::vector<Robots> queue = {{int(board.find('A')), int(board.find('B')), int(board.find('C'))}};
    steps_to(queue[0]) = 0;
    for (size_t head = 0; head < queue.size(); head++) {
        Robots now = queue[head];
        const int so_far = steps_to(now);
        if (board[now[0]] == 'X' && board[now[1]] == 'X' && board[now[2]] == 'X') return so_far;
        for (int command : {-stride, stride, -1, 1}) {
            Robots next = now;
            for (int& robot : next)
                if (moves(now, robot, command)) robot += command;
            short& known = steps_to(next);
            if (known < 0) known = so_far + 1, queue.push_back(next);
        }
    }
    return -1;
}

int main() {
    int cases, side;
    std::cin >> cases;
    for (int number = 1; number <= cases && std::cin >> side; number++) {
        const std::string frame(side + 1, '#');
        board = frame;
        for (int r = 0; r < side; r++) {
            std::string row;
            std::cin >> row;
            board += row + '#';
        }
        board += frame;
        const int commands = solve(side + 1);
        if (commands < 0) printf("Case %d: trapped\n", number);
        else printf("Case %d: %d\n", number, commands);
    }
}
