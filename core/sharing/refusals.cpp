#include "sharing/refusals.h"

#include "base/i18n.h"
#include "base/text.h"

namespace lt::sharing {
namespace {

std::optional<Problem> refusalFor(std::string_view reason, std::string_view subject, std::string_view more)
{
    if (reason == "no-parent")
        return Problem{i18n("There is no folder %1, and it can't be made.", subject),
                       i18n("Name one that you can write to.")};
    if (reason == "not-made")
        return Problem{i18n("Can't make %1.", subject), i18n("Name a folder that you can write to.")};
    if (reason == "not-ours")
        return Problem{i18n("%1 is someone else's, or not a folder.", subject),
                       i18n("Share in another folder.")};
    if (reason == "inherited-rights")
        return Problem{i18n("%1 inherits an access list that can't be removed.", subject),
                       i18n("Share in another folder.")};
    if (reason == "no-user")
        return Problem{i18n("There is no user %1.", subject),
                       i18n("Check the name. For a group, write :GROUP.")};
    if (reason == "no-access-lists")
        return Problem{
            i18n("Sharing with one other user needs setfacl, and a file system with access lists."),
            i18n("Share with a group that you are both in.")};
    if (reason == "no-group")
        return Problem{i18n("There is no group %1, or you are not in it.", subject),
                       i18n("Name one of your groups: %1.", more)};
    if (reason == "not-entered")
        return Problem{
            i18n("There is no folder %1, or it isn't shared with %2.", subject, more),
            i18n("Ask the technician for the address, and for the user or group that it is shared with.")};
    if (reason == "not-listed")
        return Problem{i18n("There is no folder %1, or %2 may not list it.", subject, more),
                       i18n("Check the path, or ask the technician for the case's whole address.")};
    if (reason == "no-case")
        return Problem{i18n("%1 holds no shared case.", subject),
                       i18n("Give the whole address that the technician's program shows. To list the cases "
                            "in this folder, end it with a slash.")};
    if (reason == "withdrawn")
        return Problem{i18n("The case is no longer shared with you."),
                       i18n("Ask the technician to share it again.")};
    return std::nullopt;
}

} // namespace

std::optional<Problem> refusalIn(std::string_view printed)
{
    auto lines = piecesOf(printed, "\n");
    const std::size_t count = lines.size();
    lines.resize(count + 2);
    // Some command's complaint may come first.
    for (std::size_t at = 0; at < count; ++at)
        if (auto refusal = refusalFor(lines[at], lines[at + 1], lines[at + 2]))
            return refusal;
    return std::nullopt;
}

} // namespace lt::sharing
