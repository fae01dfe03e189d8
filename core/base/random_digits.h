#pragma once

#include <random>
#include <string>

namespace lt {

/// Lower-case hexadecimal that nobody can guess.
inline std::string randomDigits(std::size_t count)
{
    std::random_device random;
    std::string digits(count, '0');
    for (char& digit : digits)
        digit = "0123456789abcdef"[random() % 16];
    return digits;
}

} // namespace lt
