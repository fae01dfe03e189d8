#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// SSH's encodings (RFC 4251). Taking from a message that is too short gives what there is.
namespace lt::ssh::wire {

inline std::string number(std::size_t value)
{
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

inline std::string string(std::string_view bytes)
{
    return number(bytes.size()).append(bytes);
}

inline std::string_view takeBytes(std::string_view& message, std::size_t count)
{
    const auto taken = message.substr(0, count);
    message.remove_prefix(taken.size());
    return taken;
}

inline std::uint64_t takeNumber(std::string_view& message, std::size_t size = 4)
{
    std::uint64_t value = 0;
    for (const char byte : takeBytes(message, size))
        value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

inline std::string_view takeString(std::string_view& message)
{
    return takeBytes(message, takeNumber(message));
}

} // namespace lt::ssh::wire
