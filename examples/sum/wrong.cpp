// Wrong: it prints the sum of a row, which need not fit in an int.
#include <iostream>

int main() {
    int n, sum = 0;
    std::cin >> n;
    for (int element; n-- && std::cin >> element;) sum += element;
    std::cout << sum << '\n';
}
