#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Random bytes seldom get past the JSON parser, so most changes here keep the lines well-formed: another
/// value, or a line dropped or copied elsewhere.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed)
{
    constexpr std::array values{"0",
                                "-1",
                                "1",
                                "2",
                                "7",
                                "256",
                                "2147483647",
                                "-2147483648",
                                "1e308",
                                "-1e308",
                                "1e-320",
                                "null",
                                "true",
                                "\"\"",
                                "[]",
                                "{}",
                                "9223372036854775807",
                                "-9223372036854775808",
                                "18446744073709551615",
                                "4000000000000",
                                "\"\\u001b[2J {} %s\""};
    std::minstd_rand random(seed);
    std::string text(reinterpret_cast<const char*>(data), size);
    const auto lineAt = [&] { return text.rfind('\n', random() % size) + 1; };
    const auto kind = size == 0 ? 0 : random() % 8;
    if (kind <= 1)
        return LLVMFuzzerMutate(data, size, room);
    if (kind <= 3) {
        const auto from = lineAt();
        const std::string line = text.substr(from, text.find('\n', from) + 1 - from);
        kind == 2 ? text.erase(from, line.size()) : text.insert(lineAt(), line);
    } else if (const auto key = text.find("\":", random() % size); key != std::string::npos) {
        text.replace(key + 2, text.find_first_of(",}", key) - key - 2, values.at(random() % values.size()));
    }
    text.resize(std::min(text.size(), room));
    std::copy(text.begin(), text.end(), data);
    return text.size();
}
