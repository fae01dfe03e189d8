#include "link/fec.h"

#include "base/text.h"

#include <algorithm>

namespace lt {

std::string fecCodeOf(const std::string& named, const LinkRate& rate, bool lanesKnown)
{
    constexpr int pam4LaneMbps = 50'000;
    constexpr int alwaysRs544FromGbps = 200;
    const bool pam4 = lanesKnown && rate.laneMbps >= pam4LaneMbps;
    const bool unnamedCode = named.empty() || named == "rs" || named == "llrs";
    return rate.gigabitsPerSecond() >= alwaysRs544FromGbps || (pam4 && unnamedCode) ? "rs544" : named;
}

bool fecCodeIsInDoubt(const std::string& named, const LinkRate& rate, bool lanesKnown)
{
    return fecCodeOf(named, rate, lanesKnown) != fecCodeOf(named, rate, true);
}

bool fecSettingsClash(std::string_view one, std::string_view other)
{
    const auto agree = [](std::string_view a, std::string_view b) {
        return a.starts_with(b) || b.starts_with(a); // "rs" is either code
    };
    const auto ones = piecesOf(one, ", ");
    const auto others = piecesOf(other, ", ");
    return !ones.empty() && !others.empty() &&
           std::find_first_of(ones.begin(), ones.end(), others.begin(), others.end(), agree) == ones.end();
}

} // namespace lt
