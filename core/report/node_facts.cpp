#include "report/node_facts.h"

#include "base/text.h"
#include "link/part_query.h"

#include <sstream>

namespace lt {

std::vector<NodeFact> nodeFactsOf(const CaseRecord& record)
{
    constexpr std::size_t mostFacts = 30;
    for (const auto& [at, tool] : record.tools) {
        const auto start = tool.out.find(part_query::nodeHeading);
        if (tool.id != part_query::toolId || start == std::string::npos)
            continue;
        std::vector<NodeFact> facts;
        std::istringstream lines(tool.out.substr(start + part_query::nodeHeading.size()));
        for (std::string line; std::getline(lines, line) && !line.starts_with("==== ");)
            if (const auto colon = line.find(": "); colon != std::string::npos && facts.size() < mostFacts)
                facts.push_back({line.substr(0, colon), std::string(trimmed(line.substr(colon + 2)))});
        std::erase_if(facts, [](const NodeFact& fact) { return fact.value.empty(); });
        return facts;
    }
    return {};
}

std::string nodeFact(const CaseRecord& record, std::string_view name)
{
    for (NodeFact& fact : nodeFactsOf(record))
        if (fact.name == name)
            return std::move(fact.value);
    return {};
}

} // namespace lt
