#pragma once

#include "base/names.h"

#include <QPageSize>

namespace lt {

enum class Paper { A4, Letter };
constexpr auto namesOf(Paper)
{
    return names("a4", "letter");
}

inline QPageSize pageSizeOf(Paper paper)
{
    return {paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter};
}

} // namespace lt
