#include "report/masker.h"

#include "base/host_name.h"
#include "base/names.h"
#include "base/text.h"
#include "formats/values.h"
#include "report/network_text.h"

#include <algorithm>

namespace lt {
namespace {

namespace net = network_text;

constexpr std::string_view decimalDigits = "0123456789";
constexpr auto nowhere = std::string_view::npos;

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

} // namespace

std::size_t Masker::add(std::string_view name, Kind kind, std::string_view sameAs)
{
    const auto known = m_indexOf.find(lowerCase(sameAs));
    const auto [entry, isNew] =
        m_indexOf.emplace(lowerCase(name), known == m_indexOf.end() ? m_masked.size() : known->second);
    if (isNew && known == m_indexOf.end())
        m_masked.push_back({kind, {"", std::string(name)}});
    m_lengths.insert(name.size());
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
        if (range ? word.substr(end, 1) == "]" : end > stem.size() && net::isBoundary(word, end))
            add(text.substr(at, end + (range ? 1 : 0)), Kind::Host);
    }
}

void Masker::learnFrom(std::string_view text)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!net::isWordCharacter(text[at]) || !net::isBoundary(text, at))
            continue;
        learnSibling(text, at);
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
    for (const std::size_t length : m_lengths) {
        if (at + length > text.size() || !net::isBoundary(text, at + length))
            continue;
        if (const auto known = m_indexOf.find(lowerCase(text.substr(at, length))); known != m_indexOf.end())
            return {length, known->second};
    }
    return {};
}

Masker::Match Masker::matchAt(std::string_view text, std::size_t at, Leave leave)
{
    if (const auto address = net::addressAt(text, at)) {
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
    constexpr auto prefixes = names("host-", "switch-", "domain-", "address-", "/mount-", "user-");
    auto& [kind, both] = m_masked[index];
    while (both.alias.empty() || m_indexOf.contains(lowerCase(both.alias)))
        both.alias =
            std::string(prefixes.at(static_cast<std::size_t>(kind))) + lettersFor(++m_aliasesGiven[kind]);
    return both.alias;
}

std::string Masker::masked(std::string_view text, Leave leave)
{
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const Match match = text[at] != ' ' && net::isBoundary(text, at) ? matchAt(text, at, leave) : Match();
        const bool mailDomain = leave == Leave::Contacts && at > 0 && text[at - 1] == '@' &&
                                (match.length == 0 || m_masked[match.index].kind == Kind::Domain);
        if (match.length > 0 && !mailDomain) {
            result += aliasOf(match.index);
            at += match.length;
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
        if (!each.names.alias.empty())
            used.push_back(each.names);
    return used;
}

} // namespace lt
