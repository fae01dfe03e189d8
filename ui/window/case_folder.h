#pragma once

#include "plots/shown_text.h"

#include <QDir>
#include <QStandardPaths>

#include <filesystem>

namespace lt {

/// Where the window keeps cases unless a file is named, and where the history starts. It may not exist yet.
inline std::filesystem::path usualCaseFolder()
{
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    // A company may keep Documents on a server, and MinGW's paths can't name one.
    return pathFrom(documents.startsWith("//") ? QDir::homePath() : documents) / "LinkTriage";
}

/// Where the summaries of cases are kept between runs.
inline std::filesystem::path usualIndexFile()
{
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return pathFrom(cache) / "linktriage" / "cases.index";
}

} // namespace lt
