#include "formats/mending.h"
#include "formats/values.h"

#include <algorithm>
#include <cerrno>
#include <iconv.h>

namespace lt::formats {
namespace {

using namespace std::string_view_literals;

/// Leaves out what makes no sense, such as half a character at the end.
std::string converted(std::string_view bytes, const char* encoding, std::size_t unit = 2)
{
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (converter == reinterpret_cast<iconv_t>(-1))
        return std::string(bytes);
    std::string text(bytes.size() / unit * 3 + 4, '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    while (::iconv(converter, &from, &left, &to, &room) == std::string::npos && errno == EILSEQ &&
           left >= unit) {
        from += unit;
        left -= unit;
    }
    ::iconv_close(converter);
    text.resize(text.size() - room);
    return text;
}

std::string asUtf8(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
        return converted(bytes, "UTF-32");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return converted(bytes, "UTF-16");
    if (bytes.size() >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return converted(bytes, "UTF-16LE");
    if (bytes.size() >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return converted(bytes, "UTF-16BE");
    return std::string(bytes);
}

/// "=20" alone is no sign of it: ibdiagnet and gm_board_info print such things themselves.
bool isQuotedPrintable(std::string_view text)
{
    for (const auto sign :
         {"=3D", "=20\n", "=20\r", "\n=09", "\n=20", "=E2=80", "=C2=A0", "=1B[", ": quoted-printable"})
        if (contains(text, sign))
            return true;
    // A soft line break ends a line that is nearly full.
    for (std::size_t start = 0; start < text.size();) {
        const auto end = std::min(text.find('\n', start), text.size());
        auto line = text.substr(start, end - start);
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (line.size() >= 70 && line.size() <= 77 && line.ends_with('=') && !line.ends_with("=="))
            return true;
        start = end + 1;
    }
    return false;
}

std::string unquotedPrintable(std::string_view text)
{
    const auto isDigit16 = [](char c) { return isDigit(c) || (c >= 'A' && c <= 'F'); };
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto next = text[at] == '=' ? text.substr(at + 1, 2) : "";
        if (next.starts_with('\n') || next == "\r\n") {
            at += next[0] == '\n' ? 1 : 2;
        } else if (next.size() == 2 && isDigit16(next[0]) && isDigit16(next[1])) {
            plain += static_cast<char>(hexNumber(next).value_or(' '));
            at += 2;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

/// The length of the terminal's escape sequence at the start of `text`, whose ESC takes `lead` bytes.
std::size_t escapeLength(std::string_view text, std::size_t lead)
{
    constexpr std::size_t longest = 200;
    text = text.substr(0, longest);
    const auto kind = text.substr(lead, 1);
    auto end = std::string_view::npos;
    if (kind == "[")
        end = text.find_first_not_of("0123456789;:?", lead + 1);
    else if (kind == "]") // a window title
        end = text.find_first_of("\a\x1B\n", lead);
    else if (kind == "(")
        end = std::min(lead + 1, text.size() - 1);
    return end == std::string_view::npos ? lead : end + 1;
}

/// A colour code whose ESC the clipboard dropped.
bool startsWithBareColour(std::string_view text)
{
    const auto code = text.substr(0, escapeLength(text.substr(0, 8), 0));
    return code.size() > 2 && code.ends_with('m');
}

struct Substitute {
    std::string_view found;
    std::string_view plain;
};

constexpr auto substitutes = std::to_array<Substitute>(
    {{"\r\n", "\n"},   {"\r", "\n"},     {"\u2026", "..."}, {"\u00A0", " "},      {"\u202F", " "},
     {"\u2002", " "},  {"\u2003", " "},  {"\u2007", " "},   {"\u2009", " "},      {"\u3000", " "},
     {"\u200B", ""},   {"\uFEFF", ""},   {"\u00AD", ""},    {"\u2018", "'"},      {"\u2019", "'"},
     {"\u201C", "\""}, {"\u201D", "\""}, {"\u2010", "-"},   {"\u2011", "-"},      {"\u2013", "-"},
     {"\u2014", "--"}, {"\u2212", "-"},  {"\uFF1A", ":"},   {"\u2028", "\n"},     {"&nbsp;", " "},
     {"&gt;", ">"},    {"&lt;", "<"},    {"&quot;", "\""},  {"&#39;", "'"},       {"&#x27;", "'"},
     {"&amp;", "&"},   {"<br>", "\n"},   {"<br/>", "\n"},   {"<br />", "\n"},     {"<p>", "\n"},
     {"</p>", "\n"},   {"<pre>", "\n"},  {"</pre>", "\n"},  {"<code>", ""},       {"</code>", ""},
     {"<b>", ""},      {"</b>", ""},     {"{code}", "\n"},  {"{noformat}", "\n"}, {"^M\n", "\n"}});

/// The same characters as Windows' code page has them.
constexpr auto codePageSubstitutes = std::to_array<Substitute>({{"\x85", "..."},
                                                                {"\xA0", " "},
                                                                {"\x91", "'"},
                                                                {"\x92", "'"},
                                                                {"\x93", "\""},
                                                                {"\x94", "\""},
                                                                {"\x96", "-"}});

const Substitute* substituteAt(std::string_view text, bool afterAscii)
{
    const auto fits = [text](const Substitute& each) {
        return each.found[0] == text[0] && text.starts_with(each.found);
    };
    if (const auto* found = std::find_if(substitutes.begin(), substitutes.end(), fits);
        found != substitutes.end())
        return found;
    const auto* found = std::find_if(codePageSubstitutes.begin(), codePageSubstitutes.end(), fits);
    return afterAscii && found != codePageSubstitutes.end() ? found : nullptr;
}

std::string plainCharacters(std::string_view text)
{
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text[0]);
        const bool special =
            byte >= 0x80 || byte == '\r' || byte == '&' || byte == '<' || byte == '{' || byte == '^';
        std::size_t length = 1;
        if (byte == 0x1B) {
            length = escapeLength(text, 1);
        } else if (byte == '^' && text.starts_with("^[[")) {
            length = escapeLength(text, 2);
        } else if (const auto* substitute =
                       special ? substituteAt(text, plain.empty() || (plain.back() & 0x80) == 0) : nullptr) {
            plain += substitute->plain;
            length = substitute->found.size();
        } else if (byte == '[' && startsWithBareColour(text)) {
            length = escapeLength(text, 0);
        } else if (byte != 0) {
            plain += byte < ' ' && byte != '\n' ? ' ' : text[0];
        }
        text.remove_prefix(length);
    }
    return plain;
}

} // namespace

PlainText plainText(std::string_view bytes)
{
    std::string text = asUtf8(bytes);
    if (text.starts_with("\uFEFF"))
        text.erase(0, 3);
    if (converted(text, "UTF-8", 1).size() == text.size())
        return {std::move(text)};
    return {converted(text, "WINDOWS-1252", 1), true};
}

std::string decoded(std::string_view bytes)
{
    const auto text = asUtf8(bytes);
    return plainCharacters(isQuotedPrintable(text) ? unquotedPrintable(text) : text);
}

} // namespace lt::formats
