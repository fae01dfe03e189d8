#include "base/terminal.h"

#include "base/windows/handles.h"

#include <array>
#include <fcntl.h>
#include <future>
#include <io.h>
#include <thread>

namespace lt {
namespace {

/// One line, in UTF-8 and without its CR. Empty at Ctrl-Z. The console gives other letters than ASCII only as
/// UTF-16.
std::string readConsoleLine(HANDLE console)
{
    std::array<wchar_t, 4096> wide{};
    std::array<char, 3 * wide.size()> narrow{};
    DWORD got = 0;
    if (!::ReadConsoleW(console, wide.data(), wide.size(), &got, nullptr) || wide[0] == L'\x1A')
        return {};
    std::string line(narrow.data(), ::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(got),
                                                          narrow.data(), narrow.size(), nullptr, nullptr));
    std::erase(line, '\r');
    return line;
}

/// Drops what is no letter, such as a change of focus.
bool typingStarts(HANDLE console, DWORD milliseconds)
{
    INPUT_RECORD next{};
    DWORD got = 0;
    if (::WaitForSingleObject(console, milliseconds) != WAIT_OBJECT_0)
        return false;
    while (::PeekConsoleInputW(console, &next, 1, &got) && got > 0) {
        if (next.EventType == KEY_EVENT && next.Event.KeyEvent.bKeyDown &&
            next.Event.KeyEvent.uChar.UnicodeChar != 0)
            return true;
        ::ReadConsoleInputW(console, &next, 1, &got);
    }
    return false;
}

std::string waitForInput()
{
    if (isTerminal(standardInput))
        return readConsoleLine(handleOf(standardInput));
    std::array<char, 4096> block{};
    return {block.data(), readSome(standardInput, block).value_or(0)};
}

} // namespace

void holdStandardStreams()
{
    // The C library holds their numbers already.
    for (const int stream : {standardInput, standardOutput, standardError})
        ::_setmode(stream, _O_BINARY);
    // The console keeps its code page after this program ends.
    static const UINT before = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { ::SetConsoleOutputCP(before); });
    // Lines of progress are erased with an escape code.
    if (DWORD mode = 0; ::GetConsoleMode(handleOf(standardError), &mode))
        ::SetConsoleMode(handleOf(standardError), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void surviveFailedWrites() {}

bool isTerminal(int stream)
{
    DWORD mode = 0;
    return ::GetConsoleMode(handleOf(stream), &mode);
}

std::optional<std::string> readInput(std::optional<Milliseconds> patience)
{
    // Windows can't wait for a pipe or a whole line with a time limit, so a thread does the reading. On a
    // console it starts only once someone types, or it would take the answers of askOnTerminal().
    static std::future<std::string> coming;
    if (!coming.valid()) {
        if (patience && isTerminal(standardInput) &&
            !typingStarts(handleOf(standardInput), static_cast<DWORD>(patience->count())))
            return std::nullopt;
        std::packaged_task<std::string()> read(waitForInput);
        coming = read.get_future();
        std::thread(std::move(read)).detach();
    }
    if (patience && coming.wait_for(*patience) != std::future_status::ready)
        return std::nullopt;
    return coming.get();
}

std::optional<std::string> askOnTerminal(const std::string& prompt, bool echo)
{
    const Descriptor keys = openFile("CONIN$", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
    const Descriptor screen = openFile("CONOUT$", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
    HANDLE console = handleOf(keys.get());
    DWORD before = 0;
    if (!screen || !::GetConsoleMode(console, &before))
        return std::nullopt;
    ::FlushConsoleInputBuffer(console);
    ::SetConsoleMode(console, ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | (echo ? ENABLE_ECHO_INPUT : 0));
    writeAll(screen.get(), prompt);
    std::string line = readConsoleLine(console);
    ::SetConsoleMode(console, before);
    if (!echo)
        writeAll(screen.get(), "\n");
    if (!line.ends_with('\n'))
        return std::nullopt;
    line.pop_back();
    return line;
}

} // namespace lt
