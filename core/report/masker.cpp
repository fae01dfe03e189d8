#include "report/masker.h"

#include "base/host_name.h"
#include "base/names.h"
#include "base/text.h"
#include "formats/values.h"
#include "report/network_text.h"

#include <algorithm>
#include <cctype>

namespace lt {
namespace {

namespace net = network_text;

constexpr std::string_view decimalDigits = "0123456789";
constexpr auto nowhere = std::string_view::npos;
constexpr auto aliasPrefixes = names("host-", "switch-", "domain-", "address-", "/mount-", "user-");

bool hasDigit(std::string_view text)
{
    return text.find_first_of(decimalDigits) != nowhere;
}

std::string stemOfName(std::string_view name)
{
    return lowerCase(name.substr(0, name.find_last_not_of(decimalDigits) + 1));
}

/// "A" to "Z", then "AA". Numbers would be taken for the site's own.
std::string lettersFor(int number)
{
    std::string letters;
    for (; number > 0; number = (number - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (number - 1) % 26));
    return letters;
}

/// After an "@" these are an interface's parent, or a Lustre network.
bool isInterface(std::string_view name)
{
    return std::ranges::count(names("if", "ib", "eth", "bond", "o2ib", "tcp"), stemOfName(name)) > 0 ||
           name.starts_with("enp") || name.starts_with("ens") || name.starts_with("ibp");
}

/// What sites join to a host's name to name its other interfaces, as in "alphaib0" and "bmcn01".
bool isInterfaceAffix(std::string_view text)
{
    constexpr auto affixes = names("ib", "ipoib", "opa", "hsn", "roce", "eth", "bmc", "ipmi", "ilo", "idrac",
                                   "drac", "imm", "xcc", "mgmt", "mgt", "oob");
    return std::ranges::count(affixes, stemOfName(text)) > 0;
}

/// Whether a host's name still means that host where it is only part of a word.
bool namesHostWithinWord(std::string_view text, std::size_t at, std::size_t length)
{
    constexpr std::size_t reach = 16;
    std::size_t from = at;
    std::size_t to = at + length;
    while (!net::isBoundary(text, from) && at - from < reach)
        --from;
    while (!net::isBoundary(text, to) && to - at - length < reach)
        ++to;
    const auto name = text.substr(at, length);
    const auto before = text.substr(from, at - from);
    const auto after = text.substr(at + length, to - at - length);
    if (length < 3 || hasDigit(after.substr(0, 1)))
        return false;
    // A short name, or one of hex digits, may be part of a serial number or a GUID by chance.
    const bool unmistakable = length >= 5 && formats::isDigit(name.back()) &&
                              name.find_first_not_of("0123456789abcdefABCDEF") != nowhere;
    return unmistakable ||
           ((before.empty() || isInterfaceAffix(before)) && (after.empty() || isInterfaceAffix(after)));
}

/// Whether the text ends in a folder that holds one for each user: "/home/", "/gpfs/users/", "~".
bool endsInHomeFolder(std::string_view text)
{
    if (text.ends_with('~'))
        return text.size() == 1 || text.ends_with(" ~") || text.ends_with("\n~");
    if (!text.ends_with('/'))
        return false;
    text.remove_suffix(1);
    const auto slash = text.rfind('/');
    return slash != nowhere && std::ranges::count(names("home", "homes", "user", "users", "u", "scratch"),
                                                  stemOfName(text.substr(slash + 1))) > 0;
}

} // namespace

std::size_t Masker::add(std::string_view name, Kind kind, std::string_view sameAs)
{
    const auto known = m_indexOf.find(lowerCase(sameAs));
    const auto [entry, isNew] =
        m_indexOf.emplace(lowerCase(name), known == m_indexOf.end() ? m_masked.size() : known->second);
    if (isNew && known == m_indexOf.end())
        m_masked.push_back({kind, {"", std::string(name)}});
    m_lengths.insert(name.size());
    if (!name.empty()) {
        const auto initial = static_cast<unsigned char>(name.front());
        m_initials.set(initial).set(std::tolower(initial)).set(std::toupper(initial));
    }
    return entry->second;
}

void Masker::addHost(std::string_view name, Kind kind, std::string_view sameAs)
{
    if (const auto address = net::addressAt(name, 0); address && address->length == name.size()) {
        add(address->canonical, kind, sameAs);
        return;
    }
    const auto shortName = name.substr(0, name.find('.'));
    // A bare number would be found in every count.
    if (shortName.find_first_not_of(decimalDigits) != nowhere) {
        add(shortName, kind, sameAs);
        if (const std::string stem = stemOfName(shortName);
            stem.size() >= 3 && stem.size() < shortName.size())
            m_stems.insert(stem);
    }
    if (shortName == name)
        return;
    add(name, kind, shortName);
    if (const auto domain = name.substr(shortName.size() + 1); domain.find('.') != nowhere)
        add(domain, Kind::Domain);
}

void Masker::learn(std::string_view description, Kind kind, std::string_view sameAs)
{
    std::string_view name = trimmed(description);
    // A GUID or a factory's description names no host, and the second tells a switch's model.
    if (name.empty() || name.starts_with("0x") || name.find("Mellanox Technologies") != nowhere)
        return;
    if (const auto semicolon = name.find(';'); semicolon != nowhere)
        name = name.substr(semicolon + 1, name.find(':', semicolon) - semicolon - 1);
    if (const auto user = userPrefixOf(name); !user.empty()) {
        learnAccount(name.substr(0, name.find('@')));
        name.remove_prefix(user.size());
    }
    sameAs.remove_prefix(userPrefixOf(sameAs).size());
    const auto firstWord = name.substr(0, name.find(' '));
    if (firstWord.empty())
        return;
    // A host's second word is its adapter. Any other description is masked whole.
    const bool hostAndAdapter = kind == Kind::Host && std::ranges::count(name, ' ') == 1;
    if (hostAndAdapter || firstWord == name || hasDigit(firstWord))
        addHost(firstWord, kind, sameAs);
    if (!hostAndAdapter && firstWord != name)
        add(name, kind, firstWord);
}

void Masker::learnAccount(std::string_view name)
{
    // Every site has root, and a bare number would be found in every count.
    if (name != "root" && name.find_first_not_of(decimalDigits) != nowhere)
        add(name, Kind::Account);
}

void Masker::learnMount(std::string_view path)
{
    if (path.size() > 1)
        add(path, Kind::Mount);
}

bool Masker::isDomainName(std::string_view name) const
{
    for (auto dot = name.find('.'); dot != nowhere; dot = name.find('.', dot + 1))
        if (const auto known = m_indexOf.find(lowerCase(name.substr(dot + 1)));
            known != m_indexOf.end() && m_masked[known->second].kind == Kind::Domain)
            return true;
    return net::looksLikeDomainName(name);
}

void Masker::learnSibling(std::string_view text, std::size_t at)
{
    const std::string word = lowerCase(text.substr(at, 80));
    for (const std::string& stem : m_stems) {
        if (!word.starts_with(stem) || word.size() == stem.size())
            continue;
        const bool range = word[stem.size()] == '[';
        const auto end = std::min(
            word.find_first_not_of(range ? "[0123456789,-" : decimalDigits, stem.size()), word.size());
        if (range ? word.substr(end, 1) == "]"
                  : end > stem.size() && (net::isBoundary(word, end) || namesHostWithinWord(word, 0, end)))
            add(text.substr(at, end + (range ? 1 : 0)), Kind::Host);
    }
}

void Masker::learnAccountAt(std::string_view text, std::size_t at)
{
    // These name nobody, and would be masked in every sentence that has the word.
    constexpr auto roles = names("admin", "bin", "helpdesk", "info", "me", "name", "ops", "service",
                                 "support", "test", "user", "you");
    constexpr std::size_t longest = 64;
    const auto before = text.substr(at - std::min(at, longest), std::min(at, longest));
    const auto inName = [](char next) {
        return net::isWordCharacter(next) || next == '.' || next == '_' || next == '-';
    };
    if (!formats::isLetter(text[at]) || before.ends_with('.') || before.ends_with('_') ||
        before.ends_with('-'))
        return;
    auto name = text.substr(at, longest);
    name = name.substr(0, std::ranges::find_if_not(name, inName) - name.begin());
    const auto end = at + name.size();
    const bool login = text.substr(end, 1) == "@" && end + 1 < text.size() &&
                       (net::addressAt(text, end + 1) ||
                        (formats::isLetter(text[end + 1]) && !isInterface(net::dottedNameAt(text, end + 1))));
    name = name.substr(0, name.find_last_not_of(".-") + 1);
    if ((login || endsInHomeFolder(before)) && std::ranges::count(roles, lowerCase(name)) == 0)
        learnAccount(name);
}

void Masker::keepAliasesIn(std::string_view text)
{
    for (const std::string_view prefix : aliasPrefixes) {
        for (auto at = text.find(prefix); at != nowhere; at = text.find(prefix, at + 1)) {
            const auto end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", at + prefix.size());
            if (const auto alias = text.substr(at, end - at); alias != prefix && net::isBoundary(text, end))
                m_masked[add(alias, Kind::Account)].names.alias = alias;
        }
    }
}

void Masker::learnFrom(std::string_view text)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!net::isWordCharacter(text[at]) || !net::isBoundary(text, at))
            continue;
        learnSibling(text, at);
        learnAccountAt(text, at);
        const char before = at == 0 ? ' ' : text[at - 1];
        if (before == '.' || before == '-')
            continue;
        const auto name = net::dottedNameAt(text, at);
        const auto shortName = name.substr(0, name.find('.'));
        const auto after = text.substr(at + name.size(), 3);
        const bool startsWithLetter = !hasDigit(name.substr(0, 1));
        if (isDomainName(name)) {
            // Of "support.example.org", the first word alone is just a word.
            const bool isHost =
                m_indexOf.contains(lowerCase(shortName)) || (startsWithLetter && hasDigit(shortName));
            if (isHost)
                add(shortName, Kind::Host);
            add(name, isHost ? Kind::Host : Kind::Domain, shortName);
        } else if (startsWithLetter && !isInterface(name) && !net::addressAt(text, at) &&
                   ((before == '@' && at > 1 && net::isWordCharacter(text[at - 2])) ||
                    (after.starts_with(":/") && after != "://" && before != '/' && before != '$' &&
                     before != '=' && before != '_'))) {
            add(shortName, Kind::Host);
            add(name, Kind::Host, shortName);
        }
    }
}

Masker::Match Masker::nameAt(std::string_view text, std::size_t at) const
{
    if (!m_initials[static_cast<unsigned char>(text[at])])
        return {};
    for (const std::size_t length : m_lengths) {
        if (at + length > text.size())
            continue;
        const auto known = m_indexOf.find(lowerCase(text.substr(at, length)));
        if (known == m_indexOf.end())
            continue;
        const Kind kind = m_masked[known->second].kind;
        if ((net::isBoundary(text, at) && net::isBoundary(text, at + length)) ||
            ((kind == Kind::Host || kind == Kind::Switch) && namesHostWithinWord(text, at, length)))
            return {length, known->second};
    }
    return {};
}

Masker::Match Masker::matchAt(std::string_view text, std::size_t at, Leave leave)
{
    if (const auto address = net::isBoundary(text, at) ? net::addressAt(text, at) : std::nullopt) {
        const bool version = address->canonical.find('.') != nowhere &&
                             (leave == Leave::Versions || net::announcesVersion(text, at));
        if (!version || m_indexOf.contains(address->canonical))
            return {address->length, add(address->canonical, Kind::Address)};
    }
    const Match name = nameAt(text, at);
    const bool person = name.length > 0 && m_masked[name.index].kind == Kind::Account;
    return person && leave == Leave::Contacts ? Match() : name;
}

const std::string& Masker::aliasOf(std::size_t index)
{
    auto& [kind, both] = m_masked[index];
    while (both.alias.empty()) {
        both.alias = std::string(aliasPrefixes.at(static_cast<std::size_t>(kind))) +
                     lettersFor(++m_aliasesGiven[kind]);
        if (m_indexOf.contains(lowerCase(both.alias)))
            both.alias.clear();
    }
    return both.alias;
}

std::string Masker::masked(std::string_view text, Leave leave)
{
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const Match match = text[at] != ' ' ? matchAt(text, at, leave) : Match();
        const bool mailDomain = leave == Leave::Contacts && at > 0 && text[at - 1] == '@' &&
                                (match.length == 0 || m_masked[match.index].kind == Kind::Domain);
        if (match.length > 0 && !mailDomain) {
            // Letters straight beside an alias would read as part of it.
            result += net::isBoundary(text, at) || result.ends_with('-') ? "" : "-";
            result += aliasOf(match.index);
            at += match.length;
            result += net::isBoundary(text, at) ? "" : "-";
        } else {
            const auto length = std::max<std::size_t>(mailDomain ? net::dottedNameAt(text, at).size() : 0, 1);
            result += text.substr(at, length);
            at += length;
        }
    }
    return result;
}

std::vector<Alias> Masker::aliases() const
{
    std::vector<Alias> used;
    for (const Masked& each : m_masked)
        if (!each.names.alias.empty() && each.names.alias != each.names.name)
            used.push_back(each.names);
    return used;
}

} // namespace lt
