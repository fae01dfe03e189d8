#include "sharing/remote_shell.h"

#include "base/i18n.h"
#include "base/random_digits.h"
#include "base/text.h"
#include "sharing/refusals.h"
#include "ssh/quote.h"

#include <fmt/core.h>

namespace lt::sharing {
namespace {

constexpr Seconds loginTimeout{120};
constexpr Seconds callTimeout{20};
constexpr std::size_t longestAnswer = 4 << 20;
constexpr std::size_t longestComplaint = 400;

constexpr std::string_view commonFunctions = R"(
LC_ALL=C
export LC_ALL
unset CDPATH
umask 022
refuse() { printf '%s\n' "$@"; return 2; }
answer() { printf '\n%s %s\n' "$mark" "$1"; }
# Sets mode, links and owner, which is a number.
inspect() {
    read -r mode links owner _ <<END
$(ls -ldn -- "$1" 2>/dev/null)
END
}
owner_name() { id -un "$owner" 2>/dev/null || ls -ld -- "$1" | awk '{ print $3; exit }'; }
# At most 4 KiB of a file, as one line.
as_line() { dd if="$1" bs=4096 count=1 2>/dev/null | tr -d '\000\n'; echo; }
)";

} // namespace

RemoteShell::RemoteShell(ssh::Channel channel, std::string host)
    : m_channel(std::move(channel)), m_host(std::move(host)), m_mark(randomDigits(32))
{
}

Result<RemoteShell> RemoteShell::open(ssh::Session& session, std::string_view functions)
{
    auto channel = session.start("exec sh", callTimeout);
    if (!channel)
        return failure(channel.error());
    RemoteShell shell(std::move(*channel), session.host());
    // A write fails where the login has already exited; reading tells that better.
    [[maybe_unused]] const auto sent = shell.m_channel.write(
        fmt::format("mark={}{}{}\nanswer 0\n", shell.m_mark, commonFunctions, functions), callTimeout);
    if (const auto greeting = shell.answer(loginTimeout); !greeting)
        return failure(greeting.error());
    return shell;
}

Result<std::string> RemoteShell::call(std::string_view function,
                                      const std::vector<std::string_view>& arguments)
{
    std::string line(function);
    for (const std::string_view argument : arguments)
        line += ' ' + ssh::shellQuote(argument);
    // Within braces, a call that a lost connection cuts short is not run at all.
    return m_channel.write("{ " + line + "; } </dev/null 2>&1; answer $?\n", callTimeout).and_then([this] {
        return answer(callTimeout);
    });
}

Result<std::string> RemoteShell::answer(Seconds timeout)
{
    const std::string marker = '\n' + m_mark + ' ';
    std::string text;
    std::size_t at = std::string::npos;
    while (at == std::string::npos || !text.ends_with('\n')) {
        const auto received = m_channel.read(timeout);
        if (!received)
            return failure(received.error());
        if (received->kind == ssh::Received::Kind::silence)
            return failure(i18n("%1 gave no answer for %2.", m_host, durationText(timeout)),
                           i18n("Check the network."));
        if (received->kind == ssh::Received::Kind::end || text.size() > longestAnswer)
            return failure(
                std::string(trimmed(i18n("The shell on %1 ended, or printed too much.", m_host) + " " +
                                    printable(m_channel.errors().substr(0, longestComplaint)))),
                i18n("Sharing needs a login that can run sh."));
        const auto unsearched = text.size() - std::min(text.size(), marker.size() + 4);
        text += received->bytes;
        at = text.find(marker, unsearched);
    }
    const std::string status(trimmed(std::string_view(text).substr(at + marker.size())));
    text.resize(at);
    if (status == "0")
        return text;

    const std::string said = printable(trimmed(text).substr(0, 4 * longestComplaint));
    if (const auto refusal = status == "2" ? refusalIn(said) : std::nullopt)
        return badInput(m_host + ": " + refusal->cause, refusal->remedy);
    return failure(i18n("%1: the shared folder can't be used: %2", m_host, said),
                   i18n("Check that it is still there, and that its disk has room."));
}

Result<> RemoteShell::rest(Milliseconds time, const ssh::Waker& waker)
{
    return m_channel.read(time, &waker).map([](const ssh::Received&) {});
}

} // namespace lt::sharing
