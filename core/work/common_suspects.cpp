#include "work/common_suspects.h"

#include "base/i18n.h"
#include "base/text.h"

#include <algorithm>
#include <set>

namespace lt::work {
namespace {

using RowSet = std::set<std::size_t>;

const Endpoint* switchEndOf(const Row& row)
{
    return row.ends().size() > 1 && row.ends()[1].isSwitch ? &row.ends()[1] : nullptr;
}

/// Unmanaged switches share their name.
std::string switchKeyOf(const Row& row)
{
    const Endpoint* end = switchEndOf(row);
    return !end ? "" : end->guid.empty() ? end->node : end->guid;
}

class SuspectFinder {
public:
    explicit SuspectFinder(const std::vector<Row>& rows) : m_rows(rows)
    {
        std::set<std::string> links;
        for (std::size_t index = 0; index < rows.size(); ++index)
            // Two cases on one link would share everything.
            if (const Row& row = rows[index]; row.standing != Standing::Finished &&
                                              row.standing != Standing::Concluded &&
                                              links.insert(row.nearText()).second)
                m_unfinished.push_back(index);
    }

    std::vector<CommonSuspect> found()
    {
        findModules();
        findDrops();
        findSwitches();
        return m_found;
    }

private:
    void findModules()
    {
        std::map<std::string, RowSet> cages;
        std::map<std::string, RowSet> serials;
        for (const std::size_t index : m_unfinished) {
            const Row& row = m_rows[index];
            if (!row.item.cage.empty())
                cages[row.item.cage].insert(index);
            for (const std::string& serial : row.summary ? row.summary->modules : std::vector<std::string>())
                serials[serial].insert(index);
        }
        for (const auto& [cage, rows] : cages)
            add(rows, i18n("%1 share %2. Suspect its module or cable first: one case can cure them all.",
                           namesOf(rows), cage));
        for (const auto& [serial, rows] : serials)
            add(rows, i18n("%1 share the module or cable %2. Suspect it first: one case can cure them all.",
                           namesOf(rows), serial));
    }

    void findDrops()
    {
        std::multimap<Instant, std::size_t> drops;
        for (const std::size_t index : m_unfinished)
            if (const auto& summary = m_rows[index].summary)
                for (const Instant at : summary->droppedAt)
                    drops.emplace(at, index);
        std::vector<RowSet> groups;
        for (auto first = drops.begin(); first != drops.end(); ++first) {
            RowSet& rows = groups.emplace_back();
            for (auto each = first; each != drops.end() && each->first - first->first <= Seconds(1); ++each)
                rows.insert(each->second);
        }
        std::ranges::stable_sort(groups, std::greater(), &RowSet::size);
        for (const RowSet& rows : groups) {
            const Row& first = m_rows[*rows.begin()];
            const auto onSameSwitch = [&](std::size_t index) {
                return switchKeyOf(m_rows[index]) == switchKeyOf(first);
            };
            add(rows, switchEndOf(first) && std::ranges::all_of(rows, onSameSwitch)
                          ? i18n("%1 dropped in the same second. Suspect their switch %2 before the cables: "
                                 "check its log, power and fans.",
                                 namesOf(rows), switchEndOf(first)->node)
                          : i18n("%1 dropped in the same second. Suspect what they share before the cables: "
                                 "power, cooling or the subnet manager.",
                                 namesOf(rows)));
        }
    }

    void findSwitches()
    {
        std::map<std::string, RowSet> switches;
        for (const std::size_t index : m_unfinished)
            if (switchEndOf(m_rows[index]))
                switches[switchKeyOf(m_rows[index])].insert(index);
        for (const auto& [key, rows] : switches)
            add(rows, i18n("%1 meet at %2. Check that switch's log, power and fans before you change cables.",
                           namesOf(rows), switchEndOf(m_rows[*rows.begin()])->node));
    }

    void add(const RowSet& rows, std::string text)
    {
        const auto tellsThem = [&](const CommonSuspect& told) {
            return std::ranges::includes(told.rows, rows);
        };
        if (rows.size() > 1 && std::ranges::none_of(m_found, tellsThem))
            m_found.push_back({{rows.begin(), rows.end()}, std::move(text)});
    }

    std::string namesOf(const RowSet& rows) const
    {
        std::set<std::string> nodes;
        std::vector<std::string> names;
        for (const std::size_t index : rows) {
            const Row& row = m_rows[index];
            names.push_back(row.ends().empty() ? row.nearText() : row.ends().front().node);
            nodes.insert(names.back());
        }
        // The table marks them all.
        return names.size() <= 4 && nodes.size() == names.size() ? listText(names)
                                                                 : i18np("%1 link", "%1 links", names.size());
    }

    const std::vector<Row>& m_rows;
    std::vector<std::size_t> m_unfinished;
    std::vector<CommonSuspect> m_found;
};

} // namespace

std::vector<CommonSuspect> commonSuspectsAmong(const std::vector<Row>& rows)
{
    return SuspectFinder(rows).found();
}

} // namespace lt::work
