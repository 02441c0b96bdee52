// Accepts the maze with any k empty cells turned into X, if the rest are connected.
// Usage: checker INPUT OUTPUT ANSWER. Exits 0 if right, 1 if wrong, and 3 if the jury is at fault.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <string>
#include <vector>

using std::to_string;

// A word as a message may show it: short, and printable.
std::string shown(const std::string& word) {
    std::string text = word.substr(0, 20);
    for (char& c : text)
        if (c < ' ' || c > '~') c = '?';
    return "\"" + text + (word.size() > 20 ? "...\"" : "\"");
}

std::string place(int r, int c) {
    return "row " + to_string(r + 1) + ", column " + to_string(c + 1);
}

enum Verdict { OK = 0, WRONG = 1, FAIL = 3 };

[[noreturn]] void quit(Verdict verdict, const std::string& why) {
    const char* name = verdict == OK ? "ok" : verdict == WRONG ? "wrong answer" : "FAIL";
    fprintf(stderr, "%s %s\n", name, why.c_str());
    exit(verdict);
}

// The words of an output. A fault in the jury's is a failure, not a wrong answer.
struct Output {
    std::ifstream file;
    bool jury;

    Output(const char* path, bool of_jury) : file(path), jury(of_jury) {
        if (!file) quit(FAIL, std::string("cannot open ") + path);
    }
    [[noreturn]] void reject(const std::string& why) const {
        quit(jury ? FAIL : WRONG, jury ? "in the jury's answer, " + why : why);
    }
    std::string word(const std::string& what) {
        std::string text;
        // No right word is this long, so that the rest of one need not be held.
        if (!(file >> std::setw(1 << 24) >> text)) reject("the output ends before " + what);
        return text;
    }
    void end() {
        std::string text;
        if (file >> std::setw(100) >> text) reject("surplus output " + shown(text));
    }
};

const int DR[] = {0, 0, -1, 1}, DC[] = {-1, 1, 0, 0};
int n, m, k;
std::vector<std::string> grid;

// Walls up the empty cells that are joined to a given one.
void fill(std::vector<std::string>& maze, int start_r, int start_c) {
    std::vector<int> todo{start_r * m + start_c};
    maze[start_r][start_c] = '#';
    for (size_t i = 0; i < todo.size(); i++)
        for (int d = 0; d < 4; d++) {
            int r = todo[i] / m + DR[d], c = todo[i] % m + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || maze[r][c] != '.') continue;
            maze[r][c] = '#';
            todo.push_back(r * m + c);
        }
}

void check(Output output) {
    std::vector<std::string> maze;
    int walls = 0;
    for (int r = 0; r < n; r++) {
        std::string name = "row " + to_string(r + 1), row = output.word(name);
        if (int(row.size()) != m)
            output.reject(name + " has length " + to_string(row.size()) + ", not " + to_string(m));
        for (int c = 0; c < m; c++) {
            if (row[c] == 'X' && grid[r][c] == '.') walls++;
            else if (row[c] != grid[r][c])
                output.reject(place(r, c) + " was changed from " + shown(grid[r].substr(c, 1)) +
                              " to " + shown(row.substr(c, 1)));
        }
        maze.push_back(row);
    }
    output.end();
    if (walls != k)
        output.reject("the number of X is " + to_string(walls) + ", not " + to_string(k));

    std::string first;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            if (maze[r][c] != '.') continue;
            if (!first.empty()) output.reject(place(r, c) + " is cut off from " + first);
            first = place(r, c);
            fill(maze, r, c);
        }
}

int main(int argc, char** argv) {
    if (argc < 4) quit(FAIL, "usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]);
    if (!(input >> n >> m >> k) || n < 1 || m < 1) quit(FAIL, "cannot read the input's first line");
    for (std::string row; int(grid.size()) < n; grid.push_back(row))
        if (!(input >> row) || int(row.size()) != m) quit(FAIL, "cannot read the input's grid");

    check(Output(argv[3], true));
    check(Output(argv[2], false));
    quit(OK, "the number of X is " + to_string(k) + ", and the rest is connected");
}
