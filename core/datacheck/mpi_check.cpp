#include "datacheck/mpi_check.h"

#include "base/i18n.h"
#include "base/text.h"
#include "datacheck/mpi_scripts.h"
#include "link/latency.h"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace lt {
namespace {

constexpr int structsSent = 2000;

/// The program's own verdict line.
struct ProgramSaid {
    bool wrong = false;
    int round = 0; ///< The last one, from 1.
    int index = 0;
    int shiftBytes = 0;
};

std::optional<ProgramSaid> programSaid(const MpiOutput& output)
{
    std::istringstream lines(output.out);
    // A line that was cut off could give a wrong number.
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
        // Launchers may put a rank or a time first.
        constexpr std::string_view mark = "linktriage-mpi-check ";
        const auto at = line.find(mark);
        if (at == std::string::npos)
            continue;
        std::istringstream words(line.substr(at + mark.size()));
        std::string verdict;
        ProgramSaid said;
        if (!(words >> verdict >> said.round) || said.round < 1)
            continue;
        said.wrong = verdict == "wrong";
        if (verdict == "right" || (said.wrong && words >> said.index >> said.shiftBytes && said.index >= 0 &&
                                   said.index < structsSent))
            return said;
    }
    return std::nullopt;
}

/// A clause as a sentence, ended by the first words that the tool had for its failure.
std::string withComplaint(const std::string& clause, const MpiOutput& output)
{
    std::istringstream lines(output.err + '\n' + output.out);
    std::string words;
    for (std::string line; words.size() < 120 && std::getline(lines, line);)
        if (std::any_of(line.begin(), line.end(), [](unsigned char c) { return std::isalpha(c); }) &&
            words.find(trimmed(line)) == std::string::npos) // each rank may say the same
            words.append(words.empty() ? "" : " ").append(trimmed(line));
    return words.empty() ? i18nc("a clause as a sentence", "%1.", clause)
                         : i18nc("a clause, and what a tool said", "%1: \"%2\"", clause,
                                 printable(words.substr(0, 240)));
}

std::string whyNoVerdict(const MpiOutput& output, const std::string& host, const std::string& peer)
{
    if (!output.status)
        return output.failure;
    switch (*output.status) {
    case mpi_status::noMpi:
        return i18n("%1 has no mpicc and mpirun on the PATH of SSH logins.", host);
    case mpi_status::noFolder:
        return withComplaint(i18n("%1 has no room for a temporary folder", host), output);
    case mpi_status::notCompiled:
        return withComplaint(i18n("mpicc could not compile the check"), output);
    case mpi_status::peerOutOfReach:
        return withComplaint(i18n("%1 could not copy the check to %2 by SSH", host, peer), output);
    default:
        return withComplaint(i18n("mpirun ended with status %1 before the check did", *output.status),
                             output);
    }
}

std::string breakText(int index, int shiftBytes)
{
    const std::string from =
        i18n("from index %1 of %2 structs", groupedDigits(index), groupedDigits(structsSent));
    return shiftBytes == 0 ? from : from + ", " + shiftText(shiftBytes);
}

DataCheck resultOf(DataCheck::Result result, const MpiLibrary& mpi, std::string detail)
{
    if (mpi.hasKnownBug())
        detail +=
            " " +
            i18n("Open MPI up to 1.10.0 is known to misplace such data when fragments arrive out of order; "
                 "1.10.1 has the fix.");
    return {.result = result, .detail = std::move(detail), .library = mpi.name};
}

DataCheck wrongResult(DataCheck::Result result, const MpiLibrary& mpi, const ProgramSaid& said,
                      const std::string& where, std::string command)
{
    // TRANSLATORS: %1 is an MPI library, %3 "from index 7 of 2,000 structs", %4 "between node02 and ...".
    DataCheck check = resultOf(result, mpi,
                               i18n("%1 delivered wrong data in round %2, %3, %4.", mpi.name, said.round,
                                    breakText(said.index, said.shiftBytes), where));
    check.command = std::move(command);
    check.firstBrokenIndex = said.index;
    check.shiftBytes = said.shiftBytes;
    return check;
}

} // namespace

std::variant<MpiScript, DataCheck> advanceMpiCheck(const std::string& host, const std::string& peer,
                                                   const MpiOutputs& outputOf)
{
    using enum DataCheck::Result;
    const std::string notTested = i18n("MPI was not tested.") + " ";
    const auto found = outputOf(mpi_run::find);
    if (!found)
        return MpiScript{std::string(mpi_run::find), findMpiScript(), Seconds(20)};
    if (found->status != 0)
        return DataCheck{NotTested, notTested + whyNoVerdict(*found, host, peer)};
    const MpiLibrary mpi = mpiLibraryFrom(found->out);

    const auto alone = outputOf(mpi_run::oneHost);
    if (!alone)
        return MpiScript{std::string(mpi_run::oneHost), oneHostScript(mpi), Seconds(60)};
    const auto saidAlone = programSaid(*alone);
    if (!saidAlone)
        return resultOf(NotTested, mpi, notTested + whyNoVerdict(*alone, host, peer));
    if (saidAlone->wrong)
        return wrongResult(WrongOnOneHost, mpi, *saidAlone,
                           i18n("between two processes on %1 alone, with no link in between", host),
                           launchOnOneHost(mpi));

    const std::string notAcross =
        i18np("%2 delivered the right data in %1 round on %3.",
              "%2 delivered the right data in %1 rounds on %3.", saidAlone->round, mpi.name, host) +
        " " + i18n("It was not tested across the link.");
    if (peer.empty())
        return resultOf(Right, mpi, notAcross);
    const auto peerName = plainHostName(peer);
    if (!peerName)
        return resultOf(Right, mpi, notAcross + " " + i18n("The peer's name is not a plain host name."));
    const auto across = outputOf(mpi_run::acrossLink);
    if (!across)
        return MpiScript{std::string(mpi_run::acrossLink), acrossLinkScript(mpi, *peerName), Seconds(60)};
    const auto saidAcross = programSaid(*across);
    if (!saidAcross)
        return resultOf(Right, mpi, notAcross + " " + whyNoVerdict(*across, host, *peerName));
    if (saidAcross->wrong)
        return wrongResult(WrongAcrossLink, mpi, *saidAcross,
                           i18n("between %1 and %2, though not on %1 alone", host, *peerName),
                           launchAcrossLink(mpi, *peerName));
    return resultOf(Right, mpi,
                    i18np("%2 delivered the right data in %1 round on %3, and between %3 and %4.",
                          "%2 delivered the right data in %1 rounds on %3, and between %3 and %4.",
                          saidAlone->round, mpi.name, host, *peerName));
}

std::vector<std::string> maintainersNote(const DataCheck& check)
{
    if (!check.wrong() || !check.firstBrokenIndex)
        return {};
    const std::string datatype = i18n(
        "The datatype is a struct of three adjacent ints at offset 8, resized to a lower bound of 8 and an "
        "extent of 32 bytes. It travels by MPI_Send and MPI_Recv.");
    return {
        check.detail, i18n("Library: %1.", check.library), datatype,
        i18n("To reproduce, take %1 from the .zip report, and compile it: mpicc -o check %1", mpiProgramName),
        i18n("Then run: %1", check.command)};
}

} // namespace lt
