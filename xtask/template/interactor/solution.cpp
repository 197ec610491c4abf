#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    while (true) {
        int guess = low + (high - low) / 2;
        std::cout << guess << std::endl;
        std::string reply;
        std::cin >> reply;
        if (reply == "higher") low = guess + 1;
        else if (reply == "lower") high = guess - 1;
        else break;
    }
}
