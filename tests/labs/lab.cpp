#include "labs/lab.h"

#include <iostream>
#include <stdexcept>
#include <unistd.h>

namespace lt::test {

Lab::Lab(const std::string& script, Environment environment)
    : m_script(LINKTRIAGE_SOURCE_DIR "/tests/labs/" + script), m_environment(std::move(environment))
{
    m_environment["LAB_OWNER"] = std::to_string(::getpid());
    perform("up");
}

Lab::~Lab()
{
    try {
        perform("down");
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
}

Finished Lab::run(const std::string& node, const std::string& command, std::string_view input) const
{
    return test::run({"ssh", "-F", sshConfig(), "--", node, command}, input);
}

std::vector<int> Lab::probesOn(const std::string& node) const
{
    const std::string folder = canonical(dir()) / node / "";
    std::vector<int> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::error_code gone;
        if (read_symlink(entry.path() / "exe", gone).string().starts_with(folder))
            found.push_back(std::stoi(entry.path().filename()));
    }
    return found;
}

std::string Lab::perform(const std::string& verb, const std::vector<std::string>& arguments,
                         std::string_view input) const
{
    std::vector<std::string> argv{m_script, verb, dir()};
    argv.insert(argv.end(), arguments.begin(), arguments.end());
    // The scripts have deadlines of their own, and say more when those pass.
    return outputOf(test::run(argv, input, m_environment, std::chrono::minutes(20)));
}

} // namespace lt::test
