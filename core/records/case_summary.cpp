#include "records/case_summary.h"

#include "base/files.h"
#include "base/text.h"
#include "casefile/event_codec.h"
#include "casefile/naming.h"
#include "records/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <sstream>
#include <sys/stat.h>

namespace lt::records {
namespace {

bool isReading(std::string_view line)
{
    return line.starts_with(R"({"event":"second")") || line.starts_with(R"({"event":"latency")") ||
           line.starts_with(R"({"event":"counters")");
}

/// Applies the file's other lines to `record`, up to the first that is damaged.
Result<> skim(const std::filesystem::path& path, CaseRecord& record)
{
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
    if (!file)
        return failure("It can't be read: " + systemErrorText() + ".", "Check your rights to it.");
    constexpr std::size_t longestLine = 16 << 20;
    std::string block(256 << 10, '\0');
    std::size_t held = 0;
    int number = 0;
    while (const auto got = std::fread(block.data() + held, 1, block.size() - held, file.get())) {
        std::string_view rest(block.data(), held + got);
        for (auto end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
            const auto line = rest.substr(0, end);
            rest.remove_prefix(end + 1);
            if (++number > 1 && (isReading(line) || trimmed(line).empty()))
                continue;
            const auto event = decodeEvent(line);
            const auto* opened = event && *event ? std::get_if<event::Opened>(&(*event)->what) : nullptr;
            if (!event || (number == 1) != (opened != nullptr))
                return failure(number == 1 ? "It is not a LinkTriage case."
                                           : fmt::format("It is damaged at line {}.", number),
                               "Restore it from a copy.");
            if (opened && opened->format > caseFormat)
                return failure("It has a newer case format.", "Open it with a newer LinkTriage.");
            if (*event)
                record.apply(**event);
        }
        held = rest.size();
        std::copy(rest.begin(), rest.end(), block.begin());
        if (held > longestLine)
            return failure(fmt::format("It is damaged at line {}.", number + 1), "Restore it from a copy.");
        block.resize(std::max(block.size(), 2 * held));
    }
    return number > 0 ? Result<>() : failure("It holds no case.", "Remove it.");
}

std::string linkText(const CaseRecord& record)
{
    const std::string near = record.original && !record.opening.byPhone
                                 ? endpointText(record.original->nearEnd)
                                 : record.opening.target.host;
    return portTextOfUnit(record, 0).empty() ? near : near + " to " + unitText(record, {Part::SwitchPort});
}

/// The units that were ever fitted, the originals first.
std::vector<Unit> unitsOf(const CaseRecord& record)
{
    std::vector<Unit> units;
    for (const Part part : valuesOf<Part>())
        units.push_back({part});
    for (const Trial& trial : record.trials)
        std::copy_if(trial.changed.begin(), trial.changed.end(), std::back_inserter(units),
                     [&](Unit unit) { return std::count(units.begin(), units.end(), unit) == 0; });
    return units;
}

bool holdsWhole(std::string_view text, const std::string& phrase)
{
    for (auto at = text.find(phrase); at != std::string_view::npos; at = text.find(phrase, at + 1))
        if (const auto end = at + phrase.size();
            end == text.size() || !std::isdigit(static_cast<unsigned char>(text[end])))
            return true;
    return false;
}

} // namespace

bool CaseSummary::matches(std::string_view query) const
{
    std::istringstream words(lowerCase(query));
    for (std::string word, number; words >> word;) {
        const bool namesPort = word == "port" && words >> number;
        if (namesPort ? !holdsWhole(searchText, "port " + number)
                      : searchText.find(word) == std::string::npos)
            return false;
    }
    return true;
}

CaseSummary summarise(const std::filesystem::path& path)
{
    CaseSummary summary{.path = path};
    CaseRecord record;
    if (const auto read = skim(path, record); !read)
        summary.problem = read.error();
    summary.id = record.opening.id;
    summary.openedAt = record.openedAt;
    summary.lastAt = record.lastAt;
    if (struct stat status{}; summary.lastAt == Instant() && ::stat(path.c_str(), &status) == 0)
        summary.lastAt = Instant(Seconds(status.st_mtime));
    summary.host = record.opening.target.host;
    summary.link = linkText(record);
    if (const auto ticket = record.paperwork.find("ticket"); ticket != record.paperwork.end())
        summary.ticket = ticket->second;
    if (record.verdict)
        summary.verdict = record.verdict->value.conclusion.kind;
    summary.headline = summary.problem        ? summary.problem->cause
                       : record.verdict       ? record.verdict->value.headline
                       : record.steps.empty() ? "Open, at the baseline."
                                              : fmt::format("Open, at step {}.", record.steps.size());
    summary.simulated = record.simulated();
    summary.byPhone = record.opening.byPhone;
    summary.condemned = condemnedIn(record);

    const auto rma = record.paperwork.find("rma_number");
    std::string words = fmt::format(
        "{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", path.filename().string(), summary.id, summary.host,
        summary.link, summary.ticket, rma == record.paperwork.end() ? "" : rma->second, summary.headline,
        record.originalFarEnd().value_or(Endpoint{}).guid, record.places.cableLabel);
    for (const Unit unit : unitsOf(record)) {
        if (unit.part == Part::SwitchPort)
            words += '\n' + portTextOfUnit(record, unit.number);
        const std::string serial = serialOf(record, unit);
        if (serial.empty() || std::count(summary.serials.begin(), summary.serials.end(), serial) > 0)
            continue;
        summary.serials.push_back(serial);
        words += '\n' + serial;
    }
    summary.searchText = lowerCase(words);
    return summary;
}

} // namespace lt::records
