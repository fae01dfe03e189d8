#include "survey/name_order.h"

#include <algorithm>
#include <cctype>

namespace lt::survey {

std::string sortKeyOf(std::string_view name)
{
    // Each run of digits is led by its length.
    std::string key;
    for (std::size_t at = 0, digitsEnd = 0; at < name.size(); key += name[at++]) {
        if (at >= digitsEnd && std::isdigit(static_cast<unsigned char>(name[at]))) {
            digitsEnd = std::min(name.find_first_not_of("0123456789", at), name.size());
            key += static_cast<char>(digitsEnd - at);
        }
    }
    return key;
}

std::vector<std::size_t> placesByName(const std::vector<Node>& nodes)
{
    std::vector<std::pair<std::string, std::size_t>> keyed;
    keyed.reserve(nodes.size());
    for (const Node& node : nodes)
        keyed.emplace_back(sortKeyOf(node.name), keyed.size());
    std::sort(keyed.begin(), keyed.end());
    std::vector<std::size_t> places(nodes.size());
    for (std::size_t place = 0; place < keyed.size(); ++place)
        places[keyed[place].second] = place;
    return places;
}

} // namespace lt::survey
