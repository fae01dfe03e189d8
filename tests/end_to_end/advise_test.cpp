#include "base/json.h"
#include "support/process.h"
#include "support/programs.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

/// Answers for a link whose `bad` part errs in every second.
json::Value askAdvise(Process& advise, const std::string& opening, const std::string& bad, bool totals)
{
    advise.writeLine(opening);
    for (bool fitted = true;;) {
        auto line = json::parse(advise.readLine().value());
        if (line.contains("verdict"))
            return line;
        if (line["do"] == "observe") {
            const auto seconds = line["seconds"].get<std::size_t>();
            const std::size_t errors = fitted ? 3 : 0;
            advise.writeLine(json::dump({{"errors", totals ? json::Value(errors * seconds)
                                                           : json::Value(std::vector(seconds, errors))}}));
            continue;
        }
        if (line.value("part", "") == bad)
            fitted = line["unit"] == 0;
        advise.writeLine(R"({"done":true})");
    }
}

TEST(Advise, RunsCaseAfterCaseOnCountsOrTotals)
{
    Process advise({cli, "advise"});
    for (const bool totals : {false, true})
        for (const std::string bad : {"cable", "switch_port", "nic"})
            EXPECT_EQ(
                askAdvise(advise, R"({"spares":{"cable":2,"switch_port":2,"nic":0}})", bad, totals)["parts"],
                json::Value({bad}))
                << totals;
    EXPECT_EQ(
        askAdvise(
            advise,
            R"({"spares":{"cable":1,"host_module":1,"switch_module":1},"hands_on_seconds":{"cable":30}})",
            "host_module", false)["parts"],
        json::Value({"host_module"}));
    advise.closeInput();
    EXPECT_EQ(advise.wait(), 0);
    EXPECT_EQ(advise.output(), "");
}

TEST(Advise, StopsOnRequestAndRefusesNonsense)
{
    const std::string opening = "{\"spares\":{}}\r\n";
    EXPECT_THAT(run({cli, "advise"}, opening + R"({"stop":true})").out,
                HasSubstr(R"("verdict":"inconclusive")"));
    const std::map<std::string, std::string> causes{{"{}", "spares"},
                                                    {R"({"spares":{"fan":1}})", "none of cable"},
                                                    {R"({"spares":{"cable":-1}})", "between 0 and"},
                                                    {opening + R"({"errors":[1]})", "and 1 given"},
                                                    {opening + R"({"errors":-4})", "0 or more"},
                                                    {opening + R"({"done":true})", "errors"}};
    for (const auto& [input, cause] : causes) {
        const Finished refused = run({cli, "advise"}, input);
        EXPECT_EQ(refused.status, 2) << input;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace lt::test
