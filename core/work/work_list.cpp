#include "work/work_list.h"

#include "base/files.h"
#include "base/host_name.h"
#include "base/i18n.h"
#include "base/json.h"
#include "casefile/json_fields.h"
#include "survey/hosts.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::work {

void fields(auto& io, Item& item)
{
    io("host", item.target.host);
    io.defaulted("device", item.target.device);
    io.defaulted("port", item.target.port);
    io("ends", item.ends);
    io.defaulted("sudo", item.sudo);
    io.defaulted("places", item.places);
    io.defaulted("finding", item.finding);
    io.defaulted("cage", item.cage);
    io.defaulted("pasted_text", item.pastedText);
    io.defaulted("owner", item.owner);
    io("added_at", item.addedAt);
    io.defaulted("case_file", item.caseFile);
}

void fields(auto& io, WorkList& list)
{
    constexpr int newestFormat = 1;
    int format = newestFormat;
    io("format", format);
    json::expect(format <= newestFormat, "a format that this version knows");
    io("links", list.items);
    io("taken_off", list.takenOff);
    io("spares", list.spares);
    io.defaulted("spares_counted_at", list.countedAt);
}

namespace {

std::filesystem::path listFileIn(const std::filesystem::path& folder)
{
    return folder / "work-list.json";
}

bool onSameHost(const Item& a, const Item& b)
{
    const auto atSwitch = [](const Item& item) { return !item.ends.empty() && item.ends.front().isSwitch; };
    return !atSwitch(a) && !atSwitch(b) && sameHost(a.target.host, b.target.host);
}

bool isSameWork(const Item& listed, const Item& added, const std::set<std::string>& finished)
{
    if (listed.key() == added.key())
        return true;
    if (!listed.caseFile.empty() && !added.caseFile.empty())
        return listed.caseFile == added.caseFile;
    if (finished.contains(listed.key()) || finished.contains(added.key()))
        return false;
    if (!listed.ends.empty() && !added.ends.empty())
        return listed.ends.front().samePortAs(added.ends.front());
    // A host's case is on one of its links, and doesn't stand for the others.
    return onSameHost(listed, added) &&
           (added.ends.empty() ? added.caseFile.empty() : listed.caseFile.empty());
}

} // namespace

std::string Item::key() const
{
    return fmt::format("{} {} {} {}", target.host, target.device, target.port,
                       addedAt.time_since_epoch().count());
}

Item itemFor(const records::CaseSummary& summary)
{
    Item item{.target = {.host = summary.host},
              .ends = summary.ends,
              .places = summary.places,
              .addedAt = summary.openedAt,
              .caseFile = summary.path.string()};
    if (!item.ends.empty()) {
        const Endpoint& near = item.ends.front();
        item.target.device = near.isSwitch ? near.guid : near.device;
        item.target.port = near.port;
    }
    return item;
}

Item* WorkList::find(const std::string& key)
{
    const auto found = std::ranges::find(items, key, &Item::key);
    return found == items.end() ? nullptr : &*found;
}

Result<std::size_t> WorkList::add(std::vector<Item> more, const std::set<std::string>& finished)
{
    const auto tooMany = badInput(i18n("The work list holds at most %1 links.", mostLinks),
                                  i18n("Survey the hosts first, and add only the bad links."));
    if (more.size() > mostLinks)
        return tooMany;
    std::vector<Item> all = items;
    for (Item& item : more) {
        const auto listed =
            std::ranges::find_if(all, [&](const Item& each) { return isSameWork(each, item, finished); });
        if (listed == all.end()) {
            all.push_back(std::move(item));
            continue;
        }
        if (listed->ends.empty() && listed->caseFile.empty() && !item.ends.empty()) {
            listed->target = item.target;
            listed->ends = item.ends;
            listed->places = item.places;
        }
        for (const auto field :
             {&Item::finding, &Item::cage, &Item::pastedText, &Item::owner, &Item::caseFile})
            if (!(item.*field).empty())
                (*listed).*field = std::move(item.*field);
    }
    if (all.size() > mostLinks)
        return tooMany;
    const std::size_t added = all.size() - items.size();
    items = std::move(all);
    return added;
}

std::string textOf(const WorkList& list)
{
    return json::dump(json::encode(list), 1) + '\n';
}

Result<WorkList> workListFrom(const std::string& text, const std::string& name)
{
    try {
        return json::decoded<WorkList>(json::parse(text));
    } catch (const json::Error& error) {
        return badInput(i18n("The work list in %1 can't be used: %2.", name, error.what()),
                        i18n("Restore it from a copy, or delete it. The cases are not affected."));
    }
}

Result<WorkList> loadWorkList(const std::filesystem::path& folder)
{
    const auto file = listFileIn(folder);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored))
        return WorkList();
    return readFile(file).and_then(
        [&](const std::string& text) { return workListFrom(text, file.string()); });
}

Result<WorkList> changeWorkList(const std::filesystem::path& folder,
                                const std::function<Result<>(WorkList&)>& change)
{
    auto list = loadWorkList(folder);
    if (!list)
        return list;
    std::error_code reportedOnWriting;
    std::filesystem::create_directories(folder, reportedOnWriting);
    return change(*list)
        .and_then([&] { return writeFileAtomically(listFileIn(folder), textOf(*list), privateRights); })
        .map([&] { return std::move(*list); });
}

} // namespace lt::work
