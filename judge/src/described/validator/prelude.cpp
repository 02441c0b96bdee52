typedef long long Number;
__extension__ typedef __int128 Big;

static std::string text;
static size_t position = 0;
// What is being checked, and the line where its case begins. While reading, the line is unknown.
static const char* rule = "the format must be exact";
static size_t case_line = 0;

inline size_t line_number() {
    static size_t counted = 0, line = 1;
    for (; counted < position; counted++) line += text[counted] == '\n';
    return line;
}

inline void require(bool holds, const char* detail = "") {
    if (holds) return;
    unsigned long line = case_line ? case_line : line_number();
    fprintf(stderr, "near line %lu: %s%s\n", line, rule, detail);
    exit(INVALID);
}

// Arithmetic of 128 bits. `/` rounds down, and `%` goes with it.

inline void fits(bool overflows) { require(!overflows, " (an overflow)"); }
inline Big big(Number high, unsigned long long low) { return Big(high) * (Big(1) << 64) + low; }
inline Big add(Big a, Big b) { fits(__builtin_add_overflow(a, b, &a)); return a; }
inline Big subtract(Big a, Big b) { fits(__builtin_sub_overflow(a, b, &a)); return a; }
inline Big negative(Big a) { return subtract(0, a); }
inline Big absolute(Big a) { return a < 0 ? negative(a) : a; }
inline Big least(Big a, Big b) { return a < b ? a : b; }
inline Big greatest(Big a, Big b) { return a < b ? b : a; }
inline int order(Big a, Big b) { return (a > b) - (a < b); }

// Some compilers cannot link a checked product of signed numbers of this size.
inline Big multiply(Big a, Big b) {
    __extension__ typedef unsigned __int128 Size;
    Size x = a < 0 ? -Size(a) : Size(a), y = b < 0 ? -Size(b) : Size(b);
    Size most = (Size(1) << 127) - ((a < 0) == (b < 0));
    fits((x | y) >> 63 != 0 && y != 0 && x > most / y);
    return a * b;
}

inline Big modulo(Big a, Big b) {
    require(b != 0, " (a division by zero)");
    Big rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

inline Big divide(Big a, Big b) {
    bool is_exact = modulo(a, b) == 0;
    return b == -1 ? negative(a) : a / b - (!is_exact && (a < 0) != (b < 0));
}

inline Big power(Big a, Big b) {
    require(b >= 0, " (a negative exponent)");
    Big result = 1;
    for (b = least(b, 128 + b % 2); b > 0; b--) result = multiply(result, a);
    return result;
}

// Reading. Every byte counts: CRLF, a trailing blank and a missing last line end are invalid.

inline int peek() { return position < text.size() ? (unsigned char)text[position] : EOF; }

inline int take() {
    require(peek() != EOF, " (the file ends too soon)");
    return (unsigned char)text[position++];
}

inline void expect(char byte) {
    require(peek() == byte, byte == ' ' ? " (expected one space)" : " (expected a line end)");
    position++;
}

// Takes the next line if it is that one.
inline bool closes(const std::string& line) {
    bool is_next = text.compare(position, line.size(), line) == 0;
    if (is_next) position += line.size();
    return is_next;
}

inline Number number() {
    bool is_negative = closes("-");
    size_t start = position;
    Big value = 0;
    while (peek() >= '0' && peek() <= '9' && position < start + 20) value = value * 10 + take() - '0';
    bool is_plain = position > start && (text[start] != '0' || (position == start + 1 && !is_negative));
    require(is_plain, " (expected a whole number, with no + or leading zero)");
    require(value - is_negative <= LLONG_MAX, " (a number has more than 64 bits)");
    return Number(is_negative ? -value : value);
}

// One character in UTF-8, which must be visible.
inline char32_t character() {
    int first = take(), more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0x80;
    int code = more ? first & (0x3F >> more) : first;
    bool is_valid = first < 0x80 || (first >= 0xC2 && first <= 0xF4);
    for (int left = more; left > 0; left--) {
        is_valid &= (peek() & 0xC0) == 0x80;
        code = code << 6 | (take() & 0x3F);
    }
    is_valid &= more < 2 || code >= (more == 2 ? 0x800 : 0x10000);
    static const int unseen[][2] = {{0, 0x20}, {0x7F, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200B},
        {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xD800, 0xDFFF},
        {0xFEFF, 0xFEFF}, {0x110000, INT_MAX}};
    for (auto& range : unseen) is_valid &= code < range[0] || code > range[1];
    require(is_valid, " (expected a visible character)");
    return char32_t(code);
}

typedef std::u32string Word;

inline Word word() {
    Word read;
    do read += character(); while (peek() != ' ' && peek() != '\n');
    return read;
}

inline size_t amount(Big value, Big most) {
    require(0 <= value && value <= most, " (a size or a count is out of range)");
    return size_t(value);
}

// Cells.

struct Symbols {
    std::vector<Number> listed;
    bool is_inverted;

    bool has(Number value) const {
        return (std::find(listed.begin(), listed.end(), value) != listed.end()) != is_inverted;
    }
    bool has_all(const Word& word) const {
        return std::all_of(word.begin(), word.end(), [&](char32_t code) { return has(code); });
    }
};

struct Grid {
    size_t height, width;
    std::vector<Cell> cells;

    void read(Big rows, Big columns, const Symbols& any) {
        height = amount(rows, MOST_CELLS), width = amount(columns, MOST_CELLS);
        amount(rows * columns, MOST_CELLS);
        for (size_t row = 0; row < height; row++) {
            for (size_t column = 0; column < width; column++) {
                if (IS_MATRIX && column > 0) expect(' ');
                cells.push_back(Cell(IS_MATRIX ? number() : take()));
                require(any.has(cells.back()), " (expected a symbol of the map)");
            }
            expect('\n');
        }
    }

    size_t at(Big row, Big column) const {
        bool has_row = ORIGIN <= row && row < Big(height) + ORIGIN;
        require(has_row && ORIGIN <= column && column < Big(width) + ORIGIN, " (outside the grid)");
        return size_t(row - ORIGIN) * width + size_t(column - ORIGIN);
    }

    std::vector<size_t> holding(const Symbols& symbols) const {
        std::vector<size_t> found;
        for (size_t cell = 0; cell < cells.size(); cell++)
            if (symbols.has(cells[cell])) found.push_back(cell);
        return found;
    }

    Big count(const Symbols& symbols) const {
        return std::count_if(cells.begin(), cells.end(), [&](Cell cell) { return symbols.has(cell); });
    }

    std::vector<size_t> border() const {
        std::vector<size_t> found;
        for (size_t row = 0; row < height; row++)
            for (size_t column = 0; column < width; column++)
                if (row == 0 || column == 0 || row + 1 == height || column + 1 == width)
                    found.push_back(row * width + column);
        return found;
    }

    bool has_square(const Symbols& symbols) const {
        auto two = [&](size_t cell) { return symbols.has(cells[cell - 1]) && symbols.has(cells[cell]); };
        for (size_t cell = width; cell < cells.size(); cell++)
            if (cell % width > 0 && two(cell) && two(cell - width)) return true;
        return false;
    }
};

// The regions that some symbols form, numbered from 1. Any other cell has 0.
struct Regions {
    std::vector<int> label;
    int count = 0;

    Regions(const Grid& grid, const Symbols& symbols) : label(grid.cells.size()) {
        std::vector<size_t> waiting;
        auto visit = [&](size_t cell) {
            if (label[cell] != 0 || !symbols.has(grid.cells[cell])) return;
            label[cell] = count + 1;
            waiting.push_back(cell);
        };
        for (size_t first = 0; first < label.size(); first++) {
            visit(first);
            bool is_new = !waiting.empty();
            while (!waiting.empty()) {
                size_t cell = waiting.back(), column = cell % grid.width;
                waiting.pop_back();
                if (column > 0) visit(cell - 1);
                if (column + 1 < grid.width) visit(cell + 1);
                if (cell >= grid.width) visit(cell - grid.width);
                if (cell + grid.width < label.size()) visit(cell + grid.width);
            }
            count += is_new;
        }
    }

    std::set<int> of(const std::vector<size_t>& cells) const {
        std::set<int> labels;
        for (size_t cell : cells) labels.insert(label[cell]);
        return labels;
    }
};

inline bool reaches(const std::set<int>& from, const std::set<int>& to) {
    return std::all_of(from.begin(), from.end(), [&](int label) { return label && to.count(label); });
}

typedef std::pair<Big, Big> Pair;

inline bool distinct(std::vector<Pair> values) {
    std::sort(values.begin(), values.end());
    return std::adjacent_find(values.begin(), values.end()) == values.end();
}

inline void read_input() {
    char buffer[1 << 16];
    while (size_t length = fread(buffer, 1, sizeof buffer, stdin)) text.append(buffer, length);
}
