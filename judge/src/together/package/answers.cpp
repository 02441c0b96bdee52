int main() {
    int answers = 0;
    do {
        require(++answers <= 50, "there are at most 50 answers");
        expect("Case " + std::to_string(answers) + ": ");
        if (peek() == 't') expect("trapped");
        else number(1, 85320);
        expect("\n");
    } while (peek() != EOF);
    finish();
}
