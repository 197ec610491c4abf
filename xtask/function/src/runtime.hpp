// A checker that hardcase made around a function, which stands near the end.
// It takes the value files of the input, the answer and the output. It prints a score from 0 to 1,
// and a message on standard error. If it cannot decide, it exits with 3.

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace hardcase {

struct Ruling {
    double share;
    std::string message;
};

static Ruling least{1, ""};
static size_t case_number = 0;
static FILE* score_file = stdout;

template <class... Parts>
std::string joined(const Parts&... parts) {
    std::ostringstream text;
    text.precision(15);
    if (case_number > 0) text << "case " << case_number << ": ";
    (void)std::initializer_list<int>{(text << parts, 0)...};
    return text.str();
}

[[noreturn]] inline void end(int code, const Ruling& ruling) {
    std::fprintf(score_file, "%.17g\n", ruling.share);
    std::fprintf(stderr, "%s\n", ruling.message.c_str());
    std::fflush(nullptr);
    std::_Exit(code);
}
[[noreturn]] inline void finish() { end(0, least); }

// A value file has a line of JSON for each name. A `null` leaves the value as it is.
class File {
    std::string text;
    size_t at = 0;

    std::string token() {
        std::string token;
        if (text[at] != '"') {
            while (text[at] != ',' && text[at] != ']' && text[at] != '\n') token += text[at++];
            return token;
        }
        for (at++; text[at] != '"'; token += text[at++]) at += text[at] == '\\';
        return at++, token;
    }

    void parse(std::string& word) { word = token(); }
    void parse(double& real) { real = std::strtod(token().c_str(), nullptr); }
    void parse(__int128& integer) {
        std::string digits = token();
        for (char c : digits) integer = c == '-' ? 0 : integer * 10 + (c - '0');
        if (digits[0] == '-') integer = -integer;
    }
    void parse(long long& integer) {
        __int128 wide = 0;
        parse(wide);
        integer = static_cast<long long>(wide);
        if (integer != wide) end(3, {0, "a value does not fit in 64 bits; give it a constant bound in the format"});
    }
    template <class T>
    void parse(std::vector<T>& list) {
        for (at++; text[at] != ']';) list.emplace_back(), read(list.back());
        at++;
    }

public:
    explicit File(const char* path) {
        FILE* file = path ? std::fopen(path, "rb") : nullptr;
        if (!file) end(3, {0, "a value file cannot be read"});
        char buffer[1 << 16];
        while (size_t size = std::fread(buffer, 1, sizeof buffer, file)) text.append(buffer, size);
        std::fclose(file);
    }

    template <class T>
    void read(T& value) {
        if (text[at] == 'n') at += 4;
        else parse(value);
        at += text[at] != ']';
    }
};

template <class Input, class Output>
struct Files {
    Input test;
    Output answer, output;

    explicit Files(char** paths) {
        // Whatever the function prints must not be taken for the score.
        score_file = fdopen(dup(1), "w");
        dup2(open("/dev/null", O_WRONLY), 1);
        read_values(File(paths[1]), test);
        read_values(File(paths[2]), answer);
        read_values(File(paths[3]), output);
    }
};

template <class Function>
void call(Function function) {
    static_assert(std::is_void<decltype(function())>::value, "the function must return void; call `reject` to reject");
    try {
        function();
    } catch (const Ruling& ruling) {
        if (ruling.share < least.share) least = ruling;
    } catch (const std::exception& error) {
        end(3, {0, joined("the function threw an exception: ", error.what())});
    }
}

template <class InputCase, class OutputCase, class Files, class Function>
void each_case(const Files& files, size_t count, Function function) {
    for (size_t at = 0; at < count; at++) {
        case_number = at + 1;
        InputCase test = values_of_case(files.test, at);
        OutputCase answer = values_of_case(files.answer, at), output = values_of_case(files.output, at);
        call([&] { return function(test, answer, output); });
    }
    case_number = 0;
}

}  // namespace hardcase

// The output is wrong. The parts of the message are printed one after another.
template <class... Parts>
[[noreturn]] void reject(const Parts&... message) {
    hardcase::end(0, {0, hardcase::joined(message..., sizeof...(message) ? "" : "the checker rejected the output")});
}

// The output earns this share of the test, from 0 to 1. Of several cases, the least counts.
template <class... Parts>
[[noreturn]] void award(double share, const Parts&... message) {
    if (!(0 <= share && share <= 1)) hardcase::end(3, {0, hardcase::joined("a share is from 0 to 1, not ", share)});
    throw hardcase::Ruling{share, hardcase::joined(message..., sizeof...(message) ? "" : "the output is partly right")};
}

// The answer is wrong, or the output is better than it.
template <class... Parts>
[[noreturn]] void blame_jury(const Parts&... message) {
    hardcase::end(3, {0, hardcase::joined("the jury's answer is wrong", sizeof...(message) ? ": " : "", message...)});
}
