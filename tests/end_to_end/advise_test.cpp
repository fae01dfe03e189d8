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

TEST(Advise, JudgesByTheMarginOrElseByWatches)
{
    Process advise({cli, "advise"});
    for (const bool showsInMargin : {true, false}) {
        advise.writeLine(R"({"spares":{"cable":2,"switch_port":2,"nic":0},"link":{"gbps":400,"fec":"rs544"},)"
                         R"("history":{"hours":72,"link_downs":30},"can_leave":true})");
        bool bad = true;
        int watches = 0;
        json::Value line;
        while (!(line = json::parse(advise.readLine().value())).contains("verdict")) {
            json::Value answer{{"done", true}};
            if (line["do"] == "observe") {
                const double bits = 4.25e11 * line["seconds"].get<double>();
                const double corrected = bits * (bad && showsInMargin ? 5e-5 : 1e-9);
                answer = {{"errors", 0},
                          {"far",
                           {{"bits", bits},
                            {"corrected_bits", corrected},
                            {"fec_histogram", {bits / 5440, corrected}}}}};
            } else if (line["do"] == "leave") {
                ++watches;
                answer = {{"errors", bad ? line["hours"].get<int>() / 3 : 0}};
            } else if (line.value("part", "") == "cable") {
                bad = line["unit"] == 0;
            }
            advise.writeLine(json::dump(answer));
        }
        EXPECT_EQ(line["parts"], json::Value({"cable"})) << showsInMargin;
        EXPECT_EQ(watches > 0, !showsInMargin);
    }
}

TEST(Advise, StopsOnRequestAndRefusesNonsense)
{
    const std::string opening = "{\"spares\":{}}\r\n";
    EXPECT_THAT(run({cli, "advise"}, opening + R"({"stop":true})").out,
                HasSubstr(R"("verdict":"inconclusive")"));
    const std::map<std::string, std::string> causes{
        {"{}", "spares"},
        {R"({"spares":{"fan":1}})", "none of cable"},
        {R"({"spares":{"cable":-1}})", "between 0 and"},
        {opening + R"({"errors":[1]})", "and 1 given"},
        {opening + R"({"errors":-4})", "0 or more"},
        {opening + R"({"done":true})", "errors"},
        {R"({"spares":{},"history":{"hours":-1,"link_downs":2}})", "ten years"},
        {opening + R"({"errors":0,"far":{"bits":-1,"corrected_bits":0}})", "from 0 up"}};
    for (const auto& [input, cause] : causes) {
        const Finished refused = run({cli, "advise"}, input);
        EXPECT_EQ(refused.status, 2) << input;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace lt::test
