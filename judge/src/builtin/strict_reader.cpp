// A validator: it exits with 42 if standard input is valid, and otherwise with 43.
// It checks the exact bytes, so CRLF, trailing blanks and a missing last newline are all invalid.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static int line_number = 1;

static void require(bool holds, const char* rule) {
    if (!holds) {
        fprintf(stderr, "near line %d: %s\n", line_number, rule);
        exit(43);
    }
}

static int peek() { return ungetc(getchar(), stdin); }

static int take() {
    int byte = getchar();
    line_number += byte == '\n';
    return byte;
}

static void expect(const std::string& text) {
    for (char byte : text) require(take() == byte, "the format must be exact");
}

// A number without sign or leading zeros.
static int number(int low, int high) {
    std::string digits;
    while (digits.size() < 8 && peek() >= '0' && peek() <= '9') digits += char(take());
    require(!digits.empty() && (digits == "0" || digits[0] != '0'), "a number must be written plainly");
    int value = std::stoi(digits);
    require(low <= value && value <= high, "a number is out of range");
    return value;
}

// The rows of a map, joined into one string. Each cell is `free`, a wall or a letter, and the
// letters are just those of `letters`.
[[maybe_unused]] static std::string rows(int width, int height, char free, std::string letters) {
    std::string cells, found;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) cells += char(take());
        expect("\n");
    }
    for (char cell : cells)
        if (cell != free && cell != '#') found += cell;
    std::sort(found.begin(), found.end());
    std::sort(letters.begin(), letters.end());
    require(found == letters, "a map must hold each of its letters and no other character");
    return cells;
}

// An answer validator's first argument is the input file, which has some letters once a map.
[[maybe_unused]] static int count_in_input(int argc, char** argv, char letter) {
    FILE* input = argc > 1 ? fopen(argv[1], "rb") : nullptr;
    require(input != nullptr, "the first argument must be the input file");
    int count = 0;
    for (int byte; (byte = fgetc(input)) != EOF;) count += byte == letter;
    fclose(input);
    return count;
}

[[noreturn]] static void finish() {
    require(peek() == EOF, "nothing may follow");
    exit(42);
}

