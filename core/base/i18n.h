#pragma once

// Text for people, in their language. xgettext collects the literals that are given to these functions.
//
//     i18n("Move the cable from %1 to %2.", from, to)
//     i18np("%1 error in %2", "%1 errors in %2", errors, durationText(soak))

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace lt {

/// From now on, text follows the user's locale, with the catalogues at
/// FOLDER/LANGUAGE/LC_MESSAGES/linktriage.mo; false where none is for that locale. A program that never calls
/// this speaks English.
bool useTranslations(const std::filesystem::path& folder);

/// Marks a literal of a table, which is looked up with translated() when it is shown.
constexpr const char* i18nLater(const char* english)
{
    return english;
}

/// `english` itself where there is no translation.
const char* translated(const char* english);

namespace detail {

/// A literal whose highest placeholder is %Count, or the program doesn't compile.
template <std::size_t Count>
struct Wording {
    consteval Wording(const char* literal) : english(literal) // NOLINT(google-explicit-constructor)
    {
        std::size_t highest = 0;
        for (const char* at = literal; *at != 0; ++at)
            if (at[0] == '%' && at[1] > static_cast<char>('0' + highest) && at[1] <= '9')
                highest = static_cast<std::size_t>(at[1] - '0');
        if (highest != Count)
            throw "the placeholders don't match the arguments";
    }

    const char* english;
};

inline std::string filling(std::string_view text)
{
    return std::string(text);
}

template <std::integral Number>
requires(sizeof(Number) > 1) // a char or a bool is no number
    std::string filling(Number number)
{
    return std::to_string(number);
}

std::string filled(std::string_view pattern, std::initializer_list<std::string> fillings);
std::string translatedIn(const char* context, const char* english);
const char* translatedFor(std::uint64_t count, const char* one, const char* many);

} // namespace detail

/// "12,345".
std::string groupedDigits(std::uint64_t number);

/// Puts texts and whole numbers in place of %1 to %9, in one pass: a "%2" within them stays as it is.
template <class... Arguments>
std::string i18n(detail::Wording<sizeof...(Arguments)> text, const Arguments&... arguments)
{
    return detail::filled(translated(text.english), {detail::filling(arguments)...});
}

/// With a hint for the translator, for a short text that could mean two things.
template <class... Arguments>
std::string i18nc(const char* context, detail::Wording<sizeof...(Arguments)> text,
                  const Arguments&... arguments)
{
    return detail::filled(detail::translatedIn(context, text.english), {detail::filling(arguments)...});
}

/// The form that goes with `count`, which is %1, as in "12,345".
template <std::integral Count, class... Arguments>
std::string i18np(const char* one, detail::Wording<1 + sizeof...(Arguments)> many, Count count,
                  const Arguments&... arguments)
{
    const auto number = static_cast<std::uint64_t>(count);
    return detail::filled(detail::translatedFor(number, one, many.english),
                          {groupedDigits(number), detail::filling(arguments)...});
}

} // namespace lt
