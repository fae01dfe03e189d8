// How long the history of many long cases takes to read.

#include "records/case_index.h"
#include "support/scratch_dir.h"

#include <fmt/core.h>

#include <sstream>

namespace lt::test {
namespace {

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
    records::CaseIndex history({dir.path()});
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
    lt::test::measureHistory();
}
