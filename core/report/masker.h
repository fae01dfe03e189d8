#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace lt {

struct Alias {
    std::string alias; ///< "host-A".
    std::string name;  ///< What it stands for.
};

/// Replaces host names, accounts and network addresses in text, each always by the same alias.
/// Teach it every name before masking any text.
class Masker {
public:
    enum class Kind { Host, Switch, Domain, Address, Mount, Account };
    enum class Leave {
        Nothing,
        Versions, ///< The text is a version, and no IPv4 address.
        Contacts, ///< Mail domains and people's names: the vendor must be able to answer.
    };

    /// A node as ssh or a fabric names it: "root@node02.example.org", "node03 HCA-1", "MF0;leaf1:MSB7800/U1".
    /// `sameAs` is another name of it, learnt before.
    void learn(std::string_view description, Kind kind, std::string_view sameAs = {});
    void learnAccount(std::string_view name);
    /// A mount point, which often has a server's name in it.
    void learnMount(std::string_view path);
    /// Looks for more in free text: domain names, "user@host", "host:/path", "/home/user", and hosts
    /// numbered like a known one.
    void learnFrom(std::string_view text);
    /// For text that was masked before, whose aliases stay as they are. Call it before all else.
    void keepAliasesIn(std::string_view text);

    std::string masked(std::string_view text, Leave leave = Leave::Nothing);

    /// Those used so far.
    std::vector<Alias> aliases() const;

private:
    struct Masked {
        Kind kind = Kind::Host;
        Alias names;
    };
    struct Match {
        std::size_t length = 0;
        std::size_t index = 0;
    };

    std::size_t add(std::string_view name, Kind kind, std::string_view sameAs = {});
    void addHost(std::string_view name, Kind kind, std::string_view sameAs);
    void learnSibling(std::string_view text, std::size_t at);
    void learnAccountAt(std::string_view text, std::size_t at);
    bool isDomainName(std::string_view name) const;
    Match nameAt(std::string_view text, std::size_t at) const;
    Match matchAt(std::string_view text, std::size_t at, Leave leave);
    const std::string& aliasOf(std::size_t index);

    std::vector<Masked> m_masked;
    std::map<std::string, std::size_t> m_indexOf; ///< By each name in lower case.
    std::set<std::size_t, std::greater<>> m_lengths;
    std::bitset<256> m_initials;   ///< Of the names, in both cases.
    std::set<std::string> m_stems; ///< "node" of node02.
    std::map<Kind, int> m_aliasesGiven;
};

} // namespace lt
