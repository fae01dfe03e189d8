#pragma once

#include "base/names.h"

namespace lt {

enum class Paper { A4, Letter };
constexpr auto namesOf(Paper)
{
    return names("a4", "letter");
}

} // namespace lt
