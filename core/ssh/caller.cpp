#include "ssh/caller.h"

#include "base/i18n.h"

namespace lt::ssh {

tl::unexpected<Problem> Caller::fail(Problem problem) const
{
    if (cancelled())
        // TRANSLATORS: A sentence that begins in lower case follows a host's name and a colon.
        problem = {i18n("the connection was cancelled."), i18n("Connect again to go on.")};
    problem.cause = host + ": " + problem.cause;
    return failure(std::move(problem));
}

} // namespace lt::ssh
