#pragma once

#include "base/json.h"
#include "casefile/step.h"
#include "support/process.h"
#include "support/programs.h"

namespace lt::test {

/// A script's side of `linktriage-cli diagnose --json`, relying on the documented names alone.
class CliSession {
public:
    explicit CliSession(std::vector<std::string> arguments) : m_process(commandLine(std::move(arguments))) {}

    Process& process() { return m_process; }
    /// The progress lines so far.
    const std::string& progress() const { return m_progress; }

    /// The next line with `do` or `verdict`.
    json::Value next()
    {
        while (const auto text = m_process.readLine(Seconds(200))) {
            auto line = json::parse(*text);
            if (line.contains("do") || line.contains("verdict"))
                return line;
            m_progress += *text + '\n';
        }
        throw std::runtime_error("no step and no verdict came:\n" + m_progress + m_process.errors());
    }

    /// The next line that holds `words`, which must come before any step.
    json::Value awaitProgress(const std::string& words)
    {
        while (const auto text = m_process.readLine(Seconds(100))) {
            m_progress += *text + '\n';
            auto line = json::parse(*text);
            if (!line.contains("progress"))
                break;
            if (text->find(words) != std::string::npos)
                return line;
        }
        throw std::runtime_error("no line said " + words + ":\n" + m_progress + m_process.errors());
    }

    /// Does each step through `perform`, and returns the verdict's line.
    json::Value finish(const std::function<void(const Step&)>& perform = [](const Step&) {})
    {
        for (;; m_process.writeLine(R"({"done":true})")) {
            auto line = next();
            if (line.contains("verdict"))
                return line;
            m_progress += line.dump() + '\n';
            perform(stepIn(line));
        }
    }

    static Step stepIn(const json::Value& line)
    {
        Step step{.kind = json::decoded<StepKind>(line["do"]), .id = line.value("id", "")};
        if (step.kind == StepKind::Fit)
            step.unit = {json::decoded<Part>(line["part"]), line["unit"].get<int>()};
        json::Reader{line}("port", step.port);
        return step;
    }

private:
    static std::vector<std::string> commandLine(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.begin(), {cli, "diagnose", "--json"});
        return arguments;
    }

    Process m_process;
    std::string m_progress;
};

/// What `show --json` says of a case.
inline json::Value shownOf(const std::filesystem::path& caseFile)
{
    return json::parse(outputOf(run({cli, "show", caseFile, "--json"})));
}

/// Writes a case's PDF and reads it back.
inline std::string pdfTextOf(const std::filesystem::path& caseFile, std::vector<std::string> options = {})
{
    const std::string pdf = caseFile.string() + ".pdf";
    options.insert(options.begin(), {cli, "report", caseFile, "-o", pdf});
    outputOf(run(options, {}, {{"DISPLAY", ""}}));
    return outputOf(run({"pdftotext", "-layout", pdf, "-"}));
}

} // namespace lt::test
