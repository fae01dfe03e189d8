// Whole cases in which something breaks at a random moment. docs/faults.md has the method.

#include "casefile/case_file.h"
#include "ibsim_case.h"
#include "saboteur.h"

#include <gmock/gmock.h>

#include <random>

namespace lt::test {
namespace {

enum class Mishap { ProgramKilled, DiskFull, ProbeKilled, SshdKilled, ConnectionFrozen, LaptopAsleep };
constexpr auto namesOf(Mishap)
{
    return names("program_killed", "disk_full", "probe_killed", "sshd_killed", "connection_frozen",
                 "laptop_asleep");
}

struct FaultCase {
    int seed = 0;
    Mishap mishap = Mishap::ProgramKilled;
    bool overSsh = false;
    bool timed = false; ///< Whether to hold it to the limits in seconds, which a busy machine can break.
};

std::vector<FaultCase> faultCases(int firstSeed, int overSsh, int onPracticeRack, bool timed)
{
    std::vector<FaultCase> cases;
    for (int index = 0; index < overSsh + onPracticeRack; ++index) {
        const std::size_t kinds = index < overSsh ? valuesOf<Mishap>().size() : 2;
        cases.push_back({firstSeed + index, valuesOf<Mishap>()[index % kinds], index < overSsh, timed});
    }
    return cases;
}

class FaultRun : public testing::TestWithParam<FaultCase> {
protected:
    static constexpr Seconds leftoverLimit{15};

    int draw(int below) { return static_cast<int>(m_random() % static_cast<unsigned>(below)); }

    /// Starts afresh, with a moment for the fault among the first `lines` of the case file.
    void prepare(int lines)
    {
        const int culprit = draw(4);
        m_badPart = culprit < 3 ? std::optional(valuesOf<Part>()[culprit]) : std::nullopt;
        m_strikeAtLine = draw(lines);
        m_strikeDelay = Milliseconds(GetParam().overSsh ? draw(1000) : 0);
        m_struckAt.reset();
        m_confirmedSteps = 0;
        m_node.reset();
        m_disk.makeRoom();
        std::filesystem::remove(m_case);
        if (!GetParam().overSsh) {
            m_arguments = {"--demo",
                           std::array{"bad-cable", "bad-port", "bad-nic", "dirty-connector"}[culprit],
                           "--seed", std::to_string(GetParam().seed)};
        } else {
            const auto unit = m_badPart ? std::optional(Unit{*m_badPart}) : std::nullopt;
            m_lab.emplace(std::vector<IbsimTechnician::Fault>{{unit, {culprit == 2 ? End::Near : End::Far}}});
            m_node.emplace(m_lab->lab);
            m_arguments = {"node02", "-F", m_lab->lab.sshConfig(), "--settings",
                           m_lab->dir / "settings.json"};
        }
        m_arguments.insert(m_arguments.end(), {"--case", m_case});
    }

    std::string stored() const { return readFile(m_case).value_or(""); }

    /// Runs the program, as its technician, until it ends. Nothing where it gave no verdict.
    std::optional<json::Value> runProgram()
    {
        CliSession session(m_arguments);
        std::jthread saboteur;
        if (!m_struckAt)
            saboteur = std::jthread([&, pid = session.process().pid()](const std::stop_token& stop) {
                awaitMoment(stop);
                if (!stop.stop_requested())
                    strike(pid);
            });
        std::optional<json::Value> verdict;
        std::optional<int> answered;
        while (const auto text = session.process().readLine()) {
            m_transcript += *text + '\n';
            const auto line = json::parse(*text);
            if (answered && line.value("progress", "") != "finding")
                m_confirmedSteps = *std::exchange(answered, std::nullopt);
            if (line.contains("verdict"))
                verdict = line;
            if (!line.contains("do"))
                continue;
            EXPECT_GT(line["step"].get<int>(), m_confirmedSteps) << "a confirmed step was asked again";
            if (m_lab)
                m_lab->technician.perform(CliSession::stepIn(line));
            if (session.process().writeLine(R"({"done":true})"))
                answered = line["step"].get<int>();
        }
        if (saboteur.joinable()) {
            saboteur.request_stop();
            saboteur.join();
        }
        m_status = session.process().wait();
        m_errors = session.process().errors();
        return verdict;
    }

    void awaitMoment(const std::stop_token& stop) const
    {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(Milliseconds(m_lab ? 20 : 1)))
            if (const auto lines = stored(); std::count(lines.begin(), lines.end(), '\n') >= m_strikeAtLine)
                break;
        std::this_thread::sleep_for(m_strikeDelay);
    }

    void strike(int program)
    {
        m_storedBefore = stored();
        m_storedBefore.erase(m_storedBefore.rfind('\n') + 1);
        const auto running = m_node ? m_node->loginProcesses() : std::vector<int>();
        m_struckAt = steadyNow();
        const auto persist = [this](const auto& attempt) {
            eventually([&] { return m_struckAt = steadyNow(), attempt(); });
        };
        switch (GetParam().mishap) {
        case Mishap::ProgramKilled:
            ::kill(program, SIGKILL);
            break;
        case Mishap::DiskFull:
            return m_disk.fill();
        case Mishap::ProbeKilled:
            return persist([this] { return m_node->killProbe(); });
        case Mishap::SshdKilled:
            m_node->killSshd();
            std::this_thread::sleep_for(Seconds(2));
            m_lab->lab.restart("node02");
            break;
        case Mishap::ConnectionFrozen:
            persist([this] { return m_node->freezeConnections(); });
            break;
        case Mishap::LaptopAsleep:
            ::kill(program, SIGSTOP);
            break;
        }
        expectGone(running, *m_struckAt);
        if (GetParam().mishap == Mishap::LaptopAsleep) {
            std::this_thread::sleep_for(Seconds(4));
            ::kill(program, SIGCONT);
        }
    }

    void expectGone(std::vector<int> pids, Instant since)
    {
        const Instant deadline = since + (GetParam().timed ? leftoverLimit : patience);
        for (; !pids.empty() && steadyNow() < deadline; std::this_thread::sleep_for(Milliseconds(200))) {
            const auto running = m_node->loginProcesses();
            std::erase_if(pids,
                          [&](int pid) { return std::count(running.begin(), running.end(), pid) == 0; });
        }
        for (const int pid : pids)
            ADD_FAILURE() << "left on the node: "
                          << readFile("/proc/" + std::to_string(pid) + "/cmdline").value_or("");
        m_longestLeftover = std::max(m_longestLeftover, steadyNow() - since);
    }

    void expectStopIsExplained()
    {
        if (GetParam().mishap == Mishap::ProgramKilled)
            return;
        EXPECT_EQ(m_status, 1) << m_errors;
        if (GetParam().mishap == Mishap::DiskFull)
            EXPECT_THAT(m_errors, testing::HasSubstr("space"));
        else
            EXPECT_EQ(m_storedBefore, "") << "a case under way was given up: " << m_errors;
    }

    void expectReadingsKeptAndLossNoticed(const CaseRecord& record)
    {
        const auto& seconds = record.intervals;
        const auto kept = std::find_if(seconds.rbegin(), seconds.rend(), [&](const auto& second) {
            return second.isSecond() && second.from < *m_struckAt;
        });
        if (kept == seconds.rend() || GetParam().mishap == Mishap::DiskFull)
            return;
        const Milliseconds lost = std::max(Milliseconds(0), *m_struckAt - kept->from - Seconds(1));
        RecordProperty("readings_lost_ms", static_cast<int>(lost.count()));
        // A second is stored once the sample after its end is in.
        EXPECT_TRUE(!GetParam().timed || lost < Seconds(2)) << lost.count() << " ms of readings were lost";
        if (GetParam().mishap == Mishap::ProgramKilled || GetParam().mishap == Mishap::LaptopAsleep)
            return;
        const auto noticed =
            std::find_if(record.findings.begin(), record.findings.end(), [&](const auto& finding) {
                return finding.value.id == "contact-lost" && finding.at >= *m_struckAt - Seconds(1);
            });
        ASSERT_NE(noticed, record.findings.end());
        RecordProperty("noticed_ms", static_cast<int>((noticed->at - *m_struckAt).count()));
        EXPECT_TRUE(!GetParam().timed || noticed->at <= *m_struckAt + Seconds(5));
    }

    std::mt19937 m_random{static_cast<unsigned>(GetParam().seed)};
    SmallDisk m_disk;
    std::filesystem::path m_case = m_disk / "case";
    std::optional<IbsimCase> m_lab;
    std::optional<NodeSaboteur> m_node;
    std::vector<std::string> m_arguments;
    std::optional<Part> m_badPart; ///< Nothing: a dirty contact.
    long m_strikeAtLine = 0;
    Milliseconds m_strikeDelay{};

    std::optional<Instant> m_struckAt;
    std::string m_storedBefore;
    Milliseconds m_longestLeftover{};
    int m_confirmedSteps = 0; ///< Answered, with the program seen to go on.
    int m_status = 0;
    std::string m_errors;
    std::string m_transcript;
};

TEST_P(FaultRun, LosesNothingAndNamesTheRightPart)
{
    // How long a case is isn't known beforehand. One that was over before the fault could bite doesn't count.
    std::optional<json::Value> verdict;
    const bool stopsProgram =
        GetParam().mishap == Mishap::ProgramKilled || GetParam().mishap == Mishap::DiskFull;
    for (int lines = GetParam().overSsh ? 100 : 600;; lines /= 2) {
        ASSERT_GT(lines, 0) << "the fault never had an effect";
        prepare(lines);
        verdict = runProgram();
        if (!verdict ||
            (m_struckAt && !stopsProgram && *m_struckAt + Seconds(2) < readCase(m_case)->verdict->at))
            break;
    }
    if (!verdict) {
        expectStopIsExplained();
        m_disk.makeRoom();
        if (m_lab)
            m_lab->lab.reap();
        verdict = runProgram();
    }
    ASSERT_TRUE(verdict) << m_transcript << m_errors;
    if (m_node)
        expectGone(m_node->loginProcesses(), steadyNow());

    const CaseRecord record = readCase(m_case).value();
    EXPECT_TRUE(stored().starts_with(m_storedBefore));
    EXPECT_EQ((*verdict)["verdict"], m_badPart ? "faulty" : "cleared") << m_transcript;
    EXPECT_EQ((*verdict)["parts"], json::encode(m_badPart ? std::vector{*m_badPart} : std::vector<Part>()));
    if (m_lab) {
        expectReadingsKeptAndLossNoticed(record);
        RecordProperty("leftovers_gone_ms", static_cast<int>(m_longestLeftover.count()));
    }
}

std::string faultCaseName(const testing::TestParamInfo<FaultCase>& each)
{
    return std::string(each.param.overSsh ? "ssh_" : "practice_") + std::string(nameOf(each.param.mishap)) +
           "_" + std::to_string(each.param.seed);
}

INSTANTIATE_TEST_SUITE_P(Short, FaultRun, testing::ValuesIn(faultCases(1, 6, 6, false)), faultCaseName);
INSTANTIATE_TEST_SUITE_P(Soak, FaultRun, testing::ValuesIn(faultCases(1000, 60, 140, true)), faultCaseName);

} // namespace
} // namespace lt::test
