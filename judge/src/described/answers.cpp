// A description does not know what an answer looks like, so this checks only that it is text.
#include <cstdio>

int main() {
    for (int byte; (byte = std::getchar()) != EOF;) {
        if ((byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') || byte == 127) {
            std::fprintf(stderr, "the answer holds the control character %d\n", byte);
            return 43;
        }
    }
    return 42;
}
