static int width, height;
static std::string cells;

static std::vector<int> neighbours(int cell, bool walls) {
    std::vector<int> found;
    int row = cell / width, column = cell % width;
    if (row > 0) found.push_back(cell - width);
    if (row + 1 < height) found.push_back(cell + width);
    if (column > 0) found.push_back(cell - 1);
    if (column + 1 < width) found.push_back(cell + 1);
    auto is_other_kind = [&](int next) { return (cells[next] == '#') != walls; };
    found.erase(std::remove_if(found.begin(), found.end(), is_other_kind), found.end());
    return found;
}

// How many cells of the same kind can be reached through sides.
static int region(int from) {
    std::vector<int> queue = {from};
    for (size_t head = 0; head < queue.size(); head++)
        for (int next : neighbours(queue[head], cells[from] == '#'))
            if (!std::count(queue.begin(), queue.end(), next)) queue.push_back(next);
    return queue.size();
}

// Any step can be made one ghost at a time, the leader of a row first, so it is enough to move
// single ghosts onto free cells. An absent ghost stays on cell 0.
static bool is_solvable(int ghosts) {
    std::vector<std::vector<int>> exits;
    for (int cell = 0; cell < width * height; cell++) exits.push_back(neighbours(cell, false));
    std::array<int, 3> start = {}, goal = {};
    for (int g = 0; g < ghosts; g++) start[g] = cells.find('a' + g), goal[g] = cells.find('A' + g);

    const int area = width * height;
    std::vector<bool> seen(area * area * area);
    std::vector<std::array<int, 3>> stack = {start};
    while (!stack.empty()) {
        std::array<int, 3> now = stack.back();
        stack.pop_back();
        if (now == goal) return true;
        for (int g = 0; g < ghosts; g++)
            for (int cell : exits[now[g]]) {
                if (std::count(now.begin(), now.end(), cell)) continue;
                std::array<int, 3> next = now;
                next[g] = cell;
                int index = (next[0] * area + next[1]) * area + next[2];
                if (!seen[index]) seen[index] = true, stack.push_back(next);
            }
    }
    return false;
}

int main() {
    int maps = 0;
    do {
        require(++maps <= 10, "there are at most 10 maps");
        width = number(4, 16);
        expect(" ");
        height = number(4, 16);
        expect(" ");
        int ghosts = number(1, 3);
        expect("\n");
        cells = rows(width, height, ' ', std::string("aAbBcC").substr(0, 2 * ghosts));

        for (int cell = 0; cell < width * height; cell++) {
            if (cells[cell] == '#') continue;
            int row = cell / width, column = cell % width;
            require(row > 0 && row + 1 < height && column > 0 && column + 1 < width,
                    "the border must be all wall");
            require(cells[cell + 1] == '#' || cells[cell + width] == '#' || cells[cell + width + 1] == '#',
                    "every 2x2 block must hold a wall");
        }
        int walls = std::count(cells.begin(), cells.end(), '#');
        require(region(0) == walls, "the walls must be connected");
        require(region(cells.find('a')) == width * height - walls, "the corridors must be connected");
        require(is_solvable(ghosts), "the map must have a solution");
    } while (peek() != '0');
    expect("0 0 0\n");
    finish();
}
