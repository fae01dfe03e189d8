#include "cli/terminal.h"

#include "base/files.h"
#include "base/text.h"

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace lt::cli {
namespace {

// Bounds on what is held of input that comes faster than it is asked for.
constexpr std::size_t longestLine = 1 << 20;
constexpr std::size_t mostLinesAhead = 1000;

} // namespace

void InputLines::readSome()
{
    std::array<char, 4096> block{};
    const auto got = ::read(STDIN_FILENO, block.data(), block.size());
    if (got < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    for (const char next : std::string_view(block.data(), got > 0 ? static_cast<std::size_t>(got) : 0)) {
        if (next == '\n')
            m_lines.push_back(std::exchange(m_partial, {}));
        else
            m_partial += next;
    }
    m_ended = got <= 0;
    if ((m_ended && !m_partial.empty()) || m_partial.size() > longestLine)
        m_lines.push_back(std::exchange(m_partial, {}));
}

void InputLines::collect(std::optional<Milliseconds> patience)
{
    while (patience || (m_lines.empty() && !m_ended)) {
        // poll ignores a negative descriptor, and then only waits.
        pollfd input{m_ended || m_lines.size() >= mostLinesAhead ? -1 : STDIN_FILENO, POLLIN, 0};
        if (::poll(&input, 1, patience ? static_cast<int>(patience->count()) : -1) > 0)
            readSome();
        if (patience)
            return;
    }
}

std::string InputLines::take()
{
    std::string line = std::move(m_lines.front());
    m_lines.pop_front();
    return line;
}

std::string InputLines::takePaste()
{
    constexpr Milliseconds pause{150};
    std::string text = take();
    while (fromTerminal() && text.size() < longestLine) {
        if (empty())
            collect(pause);
        if (empty())
            break;
        text += '\n' + take();
    }
    return text;
}

bool InputLines::fromTerminal()
{
    return ::isatty(STDIN_FILENO) != 0;
}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

Result<> printLine(const std::string& line)
{
    if (writeAll(STDOUT_FILENO, line + '\n'))
        return {};
    return failure("Can't write to standard output: " + systemErrorText() + ".",
                   "Check what it is connected to.");
}

void warn(const std::string& text)
{
    writeAll(STDERR_FILENO, "linktriage-cli: " + printable(text) + '\n');
}

std::optional<std::string> askOnTerminal(const std::string& prompt, bool echo)
{
    const Descriptor terminal(::open("/dev/tty", O_RDWR | O_CLOEXEC));
    termios before{};
    if (!terminal || ::tcgetpgrp(terminal.get()) != ::getpgrp() || ::tcgetattr(terminal.get(), &before) != 0)
        return std::nullopt;
    // Ctrl-C declines instead of killing us, which would leave the terminal without its echo.
    termios asking = before;
    asking.c_lflag &= ~static_cast<tcflag_t>(ISIG | (echo ? 0 : ECHO));
    asking.c_lflag |= ECHONL;
    asking.c_cc[VEOL] = before.c_cc[VINTR];
    ::tcsetattr(terminal.get(), TCSAFLUSH, &asking);
    writeAll(terminal.get(), prompt);

    std::array<char, 4096> line{};
    const auto got = ::read(terminal.get(), line.data(), line.size());
    ::tcsetattr(terminal.get(), TCSANOW, &before);
    if (got <= 0 || line[static_cast<std::size_t>(got) - 1] != '\n')
        return std::nullopt;
    return std::string(line.data(), static_cast<std::size_t>(got) - 1);
}

std::optional<std::string> askLoginQuestion(const news::LoginQuestion& question)
{
    using Kind = news::LoginQuestion::Kind;
    const bool yesOrNo = question.kind == Kind::TrustHostKey || question.kind == Kind::Confirm;
    auto answer = askOnTerminal(printable(question.text) + (yesOrNo ? " (yes/no) " : " "),
                                question.kind != Kind::Secret);
    return yesOrNo && answer != "yes" ? std::nullopt : std::move(answer);
}

} // namespace lt::cli
