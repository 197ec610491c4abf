// Called with INPUT ANSWER FEEDBACK_DIR/. Its standard input and output lead to the solution.
#include <csignal>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>

const int ACCEPT = 42, REJECT = 43;
const int MAX_GUESSES = 30;

// The solution's next word as a positive number, or 0 if it is none.
long long read_number() {
    std::string word;
    if (!(std::cin >> std::setw(19) >> word) || word.size() > 18 || word[0] == '0') return 0;
    return word.find_first_not_of("0123456789") == std::string::npos ? std::stoll(word) : 0;
}

int main(int, char** arguments) {
    // A solution that has ended is noticed at the next read.
    std::signal(SIGPIPE, SIG_IGN);
    std::ifstream test(arguments[1]);
    std::ofstream message(std::string(arguments[3]) + "/judgemessage.txt");
    long long n, x;
    test >> n >> x;
    std::cout << n << std::endl;
    for (int count = 1; count <= MAX_GUESSES; count++) {
        long long guess = read_number();
        if (guess < 1 || guess > n) {
            message << "guess " << count << " is not a number from 1 to " << n << '\n';
            return REJECT;
        }
        if (guess == x) {
            std::cout << "correct" << std::endl;
            char extra;
            if (std::cin >> extra) {
                message << "there is more output after the right guess\n";
                return REJECT;
            }
            message << "found by guess " << count << '\n';
            return ACCEPT;
        }
        std::cout << (x > guess ? "higher" : "lower") << std::endl;
    }
    message << x << " was not found in " << MAX_GUESSES << " guesses\n";
    return REJECT;
}
