// How late a helpdesk sees a case, and how long the history of many long cases takes to read.

#include "labs/sharing_lab.h"
#include "records/history.h"
#include "sharing/follower.h"
#include "sharing/sharer.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace lt::test {
namespace {

void printDelays(const char* what, std::vector<Milliseconds> delays)
{
    std::sort(delays.begin(), delays.end());
    fmt::print("{}: median {} ms, worst {} ms of {}\n", what, delays[delays.size() / 2].count(),
               delays.back().count(), delays.size());
}

void measureSharing()
{
    const SharingLab lab;
    const ScratchDir dir;
    auto file = CaseFile::open(dir / "case").value();
    const auto add = [&](decltype(Event::what) what) {
        if (const auto added = file.append({steadyNow(), std::move(what)}); !added)
            throw std::runtime_error(added.error().text());
    };
    add(event::Opened{.id = "K7-042"});
    sharing::Sharer sharer({{"tech@login", lab.shared()}, {"helpdesk", true}, lab.sshConfig()}, file);
    eventually([&] { return sharer.address().has_value(); });
    const auto follower =
        sharing::Follower::start({"noc@login", sharer.address().value().path}, lab.sshConfig(), dir / "copy")
            .value();
    eventually([&] { return follower->hasCase(); });
    auto copy = follower->openCopy().value();

    // Both sides look ten times a second, as the window does.
    const auto timeUntil = [&](const auto& holds) {
        const Instant start = steadyNow();
        while (!holds()) {
            std::this_thread::sleep_for(Milliseconds(100));
            for (Message& message : sharer.exchange(file.record(), {}))
                add(event::MessageReceived{std::move(message)});
            if (!copy.catchUp() || steadyNow() - start > patience)
                throw std::runtime_error("the case stopped arriving");
        }
        return steadyNow() - start;
    };
    std::vector<Milliseconds> steps;
    std::vector<Milliseconds> notes;
    for (std::size_t round = 1; round <= 40; ++round) {
        std::this_thread::sleep_for(Milliseconds(round * 37 % 250)); // out of step with the polling
        add(event::Asked{});
        steps.push_back(timeUntil([&] { return copy.record().steps.size() == round; }));
        std::ignore = follower->send(copy.record(), {.text = "A note"});
        notes.push_back(timeUntil([&] { return file.record().messages.size() == round; }));
    }
    printDelays("A step, from the technician's case to the helpdesk's", steps);
    printDelays("A note, from the helpdesk into the case", notes);
}

void measureHistory()
{
    constexpr int cases = 500;
    constexpr std::size_t caseSize = 2'000'000; // about an hour
    std::string text = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl");
    std::string readings;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with(R"({"event":"second")") || line.starts_with(R"({"event":"latency")"))
            readings += line + '\n';
    while (text.size() < caseSize)
        text += readings;
    const ScratchDir dir;
    const auto first = dir.write("0.ltcase", text);
    for (int number = 1; number < cases; ++number)
        std::filesystem::create_hard_link(first, dir / fmt::format("{}.ltcase", number));

    const Instant start = steadyNow();
    records::History history({dir.path()});
    history.finish();
    const Instant read = steadyNow();
    history.refresh();
    history.finish();
    fmt::print("The history of {} cases of 2 MB, from the page cache: {} ms, and {} ms to read again\n",
               cases, (read - start).count(), (steadyNow() - read).count());
}

} // namespace
} // namespace lt::test

int main()
{
    lt::test::measureSharing();
    lt::test::measureHistory();
}
