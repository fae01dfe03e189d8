// One sweep of a simulated subnet against ibqueryerrors, and its growth with size.

#include "base/json.h"
#include "labs/fat_tree.h"
#include "labs/ibsim_lab.h"
#include "measuring.h"
#include "support/programs.h"

#include <fmt/core.h>

#include "judge.h"
#include <algorithm>
#include <regex>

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

/// Returns the median ratio.
double compareSweeps(int adapters, int pairs)
{
    const ScratchDir scratch;
    const IbsimLab lab(scratch.write("fabric.net", fatTree(adapters)));
    lab.console({R"(PerformanceSet "leaf3"[5] PortCounters.SymbolErrorCounter=40)"});
    const std::vector<std::string> command{cli,  "survey",        fmt::format("node[01-{}]", adapters),
                                           "-F", lab.sshConfig(), "--seconds",
                                           "0",  "--no-margin",   "--json"};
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
    return medianOf(ratios);
}

/// Every port has corrected bits. A third have a tail that ends where the sweep must ask for the code too.
double compareWithMargin(int adapters, int pairs)
{
    const ScratchDir scratch;
    const std::string net = fatTree(adapters);
    const IbsimLab lab(WithSignal(), scratch.write("fabric.net", net));
    const std::string healthy =
        "bits 1e17\nage_ms 5e8\nlane0 1e8\nbin0 2e13\nbin1 1e8\nbin2 8000\nbin3 170\n";
    const std::array tails{"", "bin4 64\nbin5 2", "bin4 64\nbin8 3"};
    std::size_t ports = 0;
    const std::regex device("guid=(0x\\w+)\n\\w+ (\\d+) \"(\\w+)");
    for (std::sregex_iterator each(net.begin(), net.end(), device); each != std::sregex_iterator(); ++each)
        for (int port = 1; port <= std::stoi((*each)[2]); ++port)
            lab.setPort(each->str(1), port,
                        (*each)[3] == "leaf3" && port == 5 ? "bits 1e15\nlane0 1e11"
                                                           : healthy + tails.at(++ports % tails.size()));

    const auto timeOf = [&](bool margin) {
        std::vector<std::string> command{cli,         "survey", "node01", "-F", lab.sshConfig(),
                                         "--seconds", "0",      "--json"};
        if (!margin)
            command.emplace_back("--no-margin");
        std::string survey;
        const double time = millisecondsFor([&] { survey = outputOf(run(command)); });
        if (const auto found = json::parse(survey);
            found["links"].size() != (margin ? 1 : 0) || (margin && found["margins_unread"] != 0))
            throw std::runtime_error("Not just the planted margin was found:\n" + survey);
        return time;
    };
    timeOf(false);
    std::vector<double> plain;
    std::vector<double> withMargin;
    std::vector<double> ratios;
    while (std::ssize(ratios) < pairs) {
        plain.push_back(timeOf(false));
        withMargin.push_back(timeOf(true));
        ratios.push_back(withMargin.back() / plain.back());
    }
    fmt::print("\nWith the shim, {} adapters, {} pairs: {:.0f} ms plain, {:.0f} ms with the margin; ratios "
               "{:.2f} to {:.2f}\n",
               adapters, pairs, medianOf(plain), medianOf(withMargin), percentileOf(ratios, 0),
               percentileOf(ratios, 100));
    return medianOf(ratios);
}

} // namespace
} // namespace lt::test

int main()
{
    fmt::print("| Adapters | Pairs | Survey ms | ibqueryerrors ms | Ratio | First run ms | Logins | "
               "Datagrams | Desktop MB | "
               "Probe MB |\n|---|---|---|---|---|---|---|---|---|---|\n");
    const double plain = lt::test::compareSweeps(2048, 11);
    for (const int adapters : {1024, 512, 200})
        lt::test::compareSweeps(adapters, 5);
    const double margin = lt::test::compareWithMargin(2048, 7);
    const bool quick = lt::test::judge("Plain sweep against ibqueryerrors", plain, 0.75);
    return lt::test::judge("Sweep with the margin against the plain one", margin, 2) && quick ? 0 : 1;
}
