int main() {
    int answers = 0;
    do {
        number(1, 1330890);
        expect("\n");
        require(++answers <= 10, "there are at most 10 answers");
    } while (peek() != EOF);
    finish();
}
