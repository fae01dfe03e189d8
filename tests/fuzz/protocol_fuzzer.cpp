// Whatever decodes must survive being sent again.

#include "protocol/codec.h"
#include "protocol/lines.h"

#include <cstdlib>

namespace {

void resend(std::string_view line, const auto& decode)
{
    const auto message = decode(line);
    if (!message || !*message)
        return;
    const auto again = decode(lt::protocol::encode(**message));
    if (!again || !*again || (*again)->index() != (*message)->index())
        std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace lt::protocol;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    resend(input, decodeRequest);
    resend(input, decodeReply);
    ReplyReader reader;
    if (reader.feed(input.substr(0, size / 2)))
        std::ignore = reader.feed(input.substr(size / 2));
    return 0;
}
