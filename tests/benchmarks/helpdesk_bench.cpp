// How late a helpdesk sees a case.

#include "labs/sharing_lab.h"
#include "measuring.h"
#include "sharing/case_subscriber.h"
#include "sharing/sharer.h"
#include "support/or_throw.h"

#include <fmt/core.h>

#include <thread>

namespace lt::test {
namespace {

void printDelays(const char* what, const std::vector<double>& milliseconds)
{
    fmt::print("{}: median {:.0f} ms, worst {:.0f} ms of {}\n", what, medianOf(milliseconds),
               percentileOf(milliseconds, 100), milliseconds.size());
}

void measureSharing()
{
    const SharingLab lab;
    const ScratchDir dir;
    auto file = CaseFile::open(dir / "case").value();
    const auto add = [&](EventKind what) { orThrow(file.append({steadyNow(), std::move(what)})); };
    add(event::Opened{.id = "K7-042"});
    sharing::Sharer sharer({{"tech@login", lab.shared()}, {"helpdesk", true}, lab.sshConfig()}, file);
    eventually([&] { return sharer.address().has_value(); });
    const auto follower = sharing::CaseSubscriber::start({"noc@login", sharer.address().value().path},
                                                         lab.sshConfig(), dir / "copy")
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
        return static_cast<double>((steadyNow() - start).count());
    };
    std::vector<double> steps;
    std::vector<double> notes;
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

} // namespace
} // namespace lt::test

int main()
{
    lt::test::measureSharing();
}
