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

std::string Lab::perform(const std::string& verb, const std::vector<std::string>& arguments) const
{
    std::vector<std::string> argv{m_script, verb, dir()};
    argv.insert(argv.end(), arguments.begin(), arguments.end());
    // The scripts have deadlines of their own, and say more when those pass.
    auto finished = test::run(argv, {}, m_environment, std::chrono::minutes(20));
    if (finished.status != 0)
        throw std::runtime_error(m_script + " " + verb + " failed: " + finished.out + finished.err);
    return std::move(finished.out);
}

} // namespace lt::test
