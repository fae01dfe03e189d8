// One sweep of a simulated subnet against ibqueryerrors, and its growth with size.

#include "base/json.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"
#include "measuring.h"
#include "support/programs.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::test {
namespace {

double peakMegabytesOf(std::vector<std::string> argv)
{
    argv.insert(argv.begin(), {"python3", "-c",
                               "import resource, subprocess, sys\n"
                               "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
                               "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"});
    return std::stod(outputOf(run(argv))) / 1024;
}

double probeMegabytesIn(const IbsimLab& lab)
{
    Process probe({"ssh", "-F", lab.sshConfig(), "node01", "echo $$; exec '" + builtProbe.string() + "'"});
    const std::string pid = probe.readLine().value();
    probe.writeLine(R"({"is":"sweep_subnet"})");
    while (probe.readLine().value().find(R"("finished":true)") == std::string::npos) {
    }
    const std::string status = outputOf(run({"grep", "VmHWM", "/proc/" + pid + "/status"}));
    probe.closeInput();
    probe.wait();
    return std::stod(status.substr(status.find(':') + 1)) / 1024;
}

void compareSweeps(int adapters, int pairs)
{
    const ScratchDir scratch;
    const IbsimLab lab(scratch.write("fabric.net", fatTree(adapters)));
    lab.console({R"(PerformanceSet "leaf3"[5] PortCounters.SymbolErrorCounter=40)"});
    const std::vector<std::string> command{cli,  "survey",        fmt::format("node[01-{}]", adapters),
                                           "-F", lab.sshConfig(), "--seconds",
                                           "0",  "--json"};
    const double upload = millisecondsFor([&] { outputOf(run(command)); });

    std::vector<double> ours;
    std::vector<double> theirs;
    std::vector<double> ratios;
    std::uint64_t datagrams = 0;
    int logins = 0;
    for (int left = 2 * pairs; std::ssize(ratios) < pairs; --left) {
        std::string survey;
        Finished tool;
        const int before = lab.loginsTo("node01") + lab.loginsTo("node02");
        const double ourTime = millisecondsFor([&] { survey = outputOf(run(command)); });
        logins = std::max(logins, lab.loginsTo("node01") + lab.loginsTo("node02") - before);
        const double theirTime = millisecondsFor([&] { tool = lab.run("node01", "ibqueryerrors"); });
        const auto found = json::parse(survey);
        if (found["links"].size() != 1 || left == 0)
            throw std::runtime_error("Not just the planted error was found:\n" + survey + tool.out +
                                     tool.err);
        datagrams = std::max(datagrams, found["datagrams"].get<std::uint64_t>());
        if (tool.out.find("SymbolErrorCounter == 40") == std::string::npos) {
            fmt::print(stderr, "ibqueryerrors failed with status {}; the pair is repeated.\n", tool.status);
            lab.reap();
            continue;
        }
        ours.push_back(ourTime);
        theirs.push_back(theirTime);
        ratios.push_back(ourTime / theirTime);
    }
    fmt::print(
        "| {} | {} | {:.0f} | {:.0f} | {:.2f} ({:.2f} to {:.2f}) | {:.0f} | {} | {} | {:.1f} | {:.1f} |\n",
        adapters, pairs, medianOf(ours), medianOf(theirs), medianOf(ratios), percentileOf(ratios, 0),
        percentileOf(ratios, 100), upload, logins, datagrams, peakMegabytesOf(command),
        probeMegabytesIn(lab));
    std::fflush(stdout);
}

} // namespace
} // namespace lt::test

int main()
{
    fmt::print("| Adapters | Pairs | Survey ms | ibqueryerrors ms | Ratio | First run ms | Logins | "
               "Datagrams | Desktop MB | "
               "Probe MB |\n|---|---|---|---|---|---|---|---|---|---|\n");
    for (const int adapters : {2048, 1024, 512, 200})
        lt::test::compareSweeps(adapters, adapters == 2048 ? 21 : 9);
}
