#include "probe/payload.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lt::probe {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint64_t);
constexpr std::uint64_t goldenStep = 0x9E3779B97F4A7C15;

/// SplitMix64's finaliser.
std::uint64_t keyOf(std::uint64_t seed, std::uint64_t sequence)
{
    auto key = seed * goldenStep + sequence;
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9;
    key = (key ^ key >> 27) * 0x94D049BB133111EB;
    return key ^ key >> 31;
}

/// A message's words come from a counter that starts at its key.
std::uint64_t wordOf(std::uint64_t counter)
{
    return counter ^ counter >> 29;
}

std::byte byteOf(std::uint64_t key, std::size_t offset)
{
    const auto word = wordOf(key + offset / wordBytes * goldenStep);
    return std::bit_cast<std::array<std::byte, wordBytes>>(word)[offset % wordBytes];
}

/// Whether `piece` is what the message with `key` holds at `offset`.
bool comesFrom(std::span<const std::byte> piece, std::uint64_t key, std::size_t offset)
{
    return std::all_of(piece.begin(), piece.end(),
                       [&](std::byte each) { return each == byteOf(key, offset++); });
}

/// How many bytes late `piece` is, which was found at `offset`. The nearest match wins.
std::optional<std::int64_t> shiftOf(std::span<const std::byte> piece, std::uint64_t key, std::size_t offset,
                                    std::size_t bytes)
{
    for (std::size_t distance = 1; distance < bytes; ++distance) {
        if (distance <= offset && comesFrom(piece, key, offset - distance))
            return static_cast<std::int64_t>(distance);
        if (offset + distance + piece.size() <= bytes && comesFrom(piece, key, offset + distance))
            return -static_cast<std::int64_t>(distance);
    }
    return std::nullopt;
}

} // namespace

void Pattern::fill(std::span<std::byte> payload, std::uint64_t sequence) const
{
    auto counter = keyOf(m_seed, sequence);
    std::byte* at = payload.data();
    for (auto words = payload.size() / wordBytes; words > 0;
         --words, at += wordBytes, counter += goldenStep) {
        const auto word = wordOf(counter);
        std::memcpy(at, &word, wordBytes);
    }
    if (const auto word = wordOf(counter); payload.size() % wordBytes != 0)
        std::memcpy(at, &word, payload.size() % wordBytes);
}

bool Pattern::matches(std::span<const std::byte> payload, std::uint64_t sequence) const
{
    auto counter = keyOf(m_seed, sequence);
    const std::byte* at = payload.data();
    std::uint64_t difference = 0;
    for (auto words = payload.size() / wordBytes; words > 0;
         --words, at += wordBytes, counter += goldenStep) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, wordBytes);
        difference |= word ^ wordOf(counter);
    }
    const auto last = wordOf(counter);
    const auto rest = payload.size() % wordBytes;
    return difference == 0 && (rest == 0 || std::memcmp(at, &last, rest) == 0);
}

Damage Pattern::examine(std::span<const std::byte> payload, std::uint64_t sequence, std::size_t bytes) const
{
    const auto key = keyOf(m_seed, sequence);
    const auto common = std::min(payload.size(), bytes);
    std::size_t first = common;
    std::size_t end = 0;
    std::int64_t wrongBytes = 0;
    std::int64_t wrongBits = 0;
    for (std::size_t offset = 0; offset < common; ++offset) {
        if (const auto difference = std::to_integer<unsigned>(payload[offset] ^ byteOf(key, offset))) {
            first = std::min(first, offset);
            end = offset + 1;
            ++wrongBytes;
            wrongBits += std::popcount(difference);
        }
    }
    const auto damage = [&](DamageShape shape, std::int64_t amount) {
        return Damage{
            sequence, static_cast<std::uint32_t>(bytes), static_cast<std::uint32_t>(first), shape, amount,
            m_toPeer};
    };
    if (payload.size() != bytes)
        return damage(DamageShape::Garbled,
                      static_cast<std::int64_t>(std::max(payload.size(), bytes) - first));

    // Fewer bytes than this would match something by chance.
    constexpr std::size_t shortestPiece = 4;
    constexpr std::int64_t oldestMessage = 64;
    if (const auto length = std::min(end - first, wordBytes); length >= shortestPiece) {
        const auto wrong = payload.subspan(first, end - first);
        const auto zeros =
            std::find_if(wrong.begin(), wrong.end(), [](std::byte each) { return each != std::byte(); }) -
            wrong.begin();
        if (static_cast<std::size_t>(zeros) >= length)
            return damage(DamageShape::Zeroed, zeros);
        for (std::int64_t age = 1; age <= oldestMessage; ++age)
            if (comesFrom(wrong.first(length), keyOf(m_seed, sequence - age), first))
                return damage(DamageShape::Stale, age);
        // A shift leaves other bytes at one of its ends.
        for (const auto offset : {first, end - length})
            if (const auto shift = shiftOf(payload.subspan(offset, length), key, offset, bytes))
                return damage(DamageShape::Shifted, *shift);
    }
    // Random bytes differ in four bits each.
    const bool sparse = wrongBytes == 1 || wrongBits <= 2 * wrongBytes;
    return sparse ? damage(DamageShape::FlippedBits, wrongBits) : damage(DamageShape::Garbled, wrongBytes);
}

} // namespace lt::probe
