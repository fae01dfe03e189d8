#pragma once

#include "formats/formats.h"
#include "link/margin_grade.h"

namespace lt::formats {

/// Light this weak is none at all.
constexpr bool isDark(std::optional<double> dbm)
{
    return dbm && *dbm <= -30;
}

/// The one judgement of light and of the FEC histogram, for the diagnosis, the report and `read`.
MarginGrade gradeMargin(const PortReport& port);

} // namespace lt::formats
