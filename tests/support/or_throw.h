#pragma once

#include "base/result.h"

#include <stdexcept>

namespace lt::test {

/// The value, or an exception with the problem's words.
template <class T>
T orThrow(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace lt::test
