#include "records/repeats.h"

#include "base/i18n.h"
#include "casefile/part_inspection.h"
#include "records/words.h"

#include <algorithm>
#include <set>

namespace lt::records {
namespace {

/// Serial numbers at most this far apart are taken for one batch.
constexpr std::uint64_t widestSerialGap = 100;

using RowIndexes = std::vector<std::size_t>;

std::string plainSerial(const Condemned& bad)
{
    return folded(bad.part == Part::Cable ? cableSerialStem(bad.serial) : bad.serial);
}

std::string switchKey(const Condemned& bad)
{
    return bad.guid.empty() ? folded(bad.switchName) : bad.guid;
}

std::size_t partsAmong(const std::vector<ReturnRow>& rows, const RowIndexes& group)
{
    std::set<std::string> known;
    std::size_t unknown = 0;
    for (const std::size_t index : group) {
        const Condemned& bad = rows[index];
        if (!bad.recognisable())
            ++unknown;
        else if (bad.part == Part::SwitchPort)
            known.insert(switchKey(bad) + ' ' + bad.portLabel);
        else
            known.insert(bad.serial.empty() ? bad.guid : plainSerial(bad));
    }
    return known.size() + unknown;
}

/// Runs of serial numbers that differ only in their last digits, each in ascending order.
std::vector<RowIndexes> serialRuns(const std::vector<ReturnRow>& rows)
{
    constexpr std::size_t mostDigits = 9;
    std::map<std::string, std::vector<std::pair<std::uint64_t, std::size_t>>> byStem;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::string serial = plainSerial(rows[index]);
        const std::size_t digits =
            std::min(serial.size() - (serial.find_last_not_of("0123456789") + 1), mostDigits);
        const std::size_t stem = serial.size() - digits;
        if (digits > 0)
            byStem[folded(rows[index].partNumber) + ' ' + serial.substr(0, stem)].emplace_back(
                std::stoull(serial.substr(stem)), index);
    }
    std::vector<RowIndexes> runs;
    for (auto& [stem, numbered] : byStem) {
        std::ranges::sort(numbered);
        for (std::size_t at = 0; at < numbered.size(); ++at) {
            if (at == 0 || numbered[at].first - numbered[at - 1].first > widestSerialGap)
                runs.emplace_back();
            runs.back().push_back(numbered[at].second);
        }
    }
    return runs;
}

} // namespace

std::vector<Repeat> repeatsIn(const std::vector<ReturnRow>& rows)
{
    std::map<std::string, RowIndexes> bySwitch;
    std::map<std::string, RowIndexes> byPartNumber;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Condemned& bad = rows[index];
        if (bad.part == Part::SwitchPort && bad.recognisable())
            bySwitch[switchKey(bad)].push_back(index);
        if (const std::string number = folded(bad.partNumber);
            number.find_first_of("123456789") != std::string::npos)
            byPartNumber[number].push_back(index);
    }

    std::vector<Repeat> repeats;
    for (RowIndexes& run : serialRuns(rows)) {
        if (const std::size_t parts = partsAmong(rows, run); parts >= 2) {
            std::string text = i18np("%1 serial from %2 to %3", "%1 serials from %2 to %3", parts,
                                     rows[run.front()].serial, rows[run.back()].serial);
            std::ranges::sort(run);
            repeats.push_back({Repeat::Kind::SerialRange, std::move(text), parts, std::move(run)});
        }
    }
    for (const auto& [key, group] : bySwitch) {
        const std::string& name = rows[group.front()].switchName;
        if (const std::size_t parts = partsAmong(rows, group); parts >= 2)
            repeats.push_back({Repeat::Kind::Switch,
                               i18np("%1 port of %2", "%1 ports of %2", parts, name.empty() ? key : name),
                               parts, group});
    }
    for (const auto& [key, group] : byPartNumber)
        if (const std::size_t parts = partsAmong(rows, group); parts >= 3)
            repeats.push_back(
                {Repeat::Kind::PartNumber,
                 i18np("%1 failure of %2", "%1 failures of %2", parts, rows[group.front()].partNumber), parts,
                 group});
    std::ranges::stable_sort(repeats, std::greater(), &Repeat::parts);
    return repeats;
}

} // namespace lt::records
