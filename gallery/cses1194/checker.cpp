// Accepts any way of at most n * m steps from A to an outermost cell, ahead of the monsters.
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
int n, m, start_r, start_c;
std::vector<std::string> grid;

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; }

// The steps that the nearest monster needs to each cell, or -1 if none gets there.
std::vector<int> danger;

void spread_monsters() {
    danger.assign(n * m, -1);
    std::vector<int> todo;
    for (int at = 0; at < n * m; at++)
        if (grid[at / m][at % m] == 'M') danger[at] = 0, todo.push_back(at);
    for (size_t i = 0; i < todo.size(); i++)
        for (int d = 0; d < 4; d++) {
            int r = todo[i] / m + DR[d], c = todo[i] % m + DC[d];
            if (!inside(r, c) || grid[r][c] == '#' || danger[r * m + c] >= 0) continue;
            danger[r * m + c] = danger[todo[i]] + 1;
            todo.push_back(r * m + c);
        }
}

// Follows the way in an output and gives its length, or -1 for NO.
int follow(Output output) {
    std::string first = output.word("YES or NO");
    if (first == "NO") {
        output.end();
        return -1;
    }
    if (first != "YES") output.reject("expected YES or NO, found " + shown(first));
    std::string number = output.word("the length");
    bool digits = number.find_first_not_of("0123456789") == std::string::npos;
    if (!digits || number.size() > 9) output.reject("expected a length, found " + shown(number));
    int length = std::stoi(number);
    if (length > n * m)
        output.reject("the length " + number + " is more than n * m = " + to_string(n * m));
    std::string way = length > 0 ? output.word("the way") : "";
    if (int(way.size()) != length)
        output.reject("the length is " + number + ", but the way's is " + to_string(way.size()));
    output.end();

    int r = start_r, c = start_c;
    for (int i = 0; i < length; i++) {
        auto reject = [&](const std::string& why) {
            output.reject("step " + to_string(i + 1) + " " + why);
        };
        size_t d = std::string("LRUD").find(way[i]);
        if (d == std::string::npos) reject("is " + shown(way.substr(i, 1)) + ", not L, R, U or D");
        if (!inside(r + DR[d], c + DC[d])) reject("leaves the map from " + place(r, c));
        r += DR[d], c += DC[d];
        if (grid[r][c] == '#') reject("enters the wall at " + place(r, c));
        int monster = danger[r * m + c];
        if (monster >= 0 && monster <= i + 1)
            reject("enters " + place(r, c) + ", where a monster can be by step " +
                   to_string(monster));
    }
    if (r > 0 && r < n - 1 && c > 0 && c < m - 1)
        output.reject("the way ends at " + place(r, c) + ", which is not an outermost cell");
    return length;
}

int main(int argc, char** argv) {
    if (argc < 4) quit(FAIL, "usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]);
    if (!(input >> n >> m) || n < 1 || m < 1) quit(FAIL, "cannot read the input's first line");
    for (std::string row; int(grid.size()) < n; grid.push_back(row))
        if (!(input >> row) || int(row.size()) != m) quit(FAIL, "cannot read the input's grid");
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (grid[r][c] == 'A') start_r = r, start_c = c;
    spread_monsters();

    int jury = follow(Output(argv[3], true));
    int found = follow(Output(argv[2], false));
    if (found < 0 && jury < 0) quit(OK, "there is no way");
    if (found < 0) quit(WRONG, "the output is NO, but there is a way of length " + to_string(jury));
    std::string way = "a way of length " + to_string(found);
    if (jury < 0) quit(FAIL, "the jury's answer is NO, but the output has " + way);
    quit(OK, way);
}
