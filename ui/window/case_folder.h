#pragma once

#include <QFile>
#include <QStandardPaths>

#include <filesystem>

namespace lt {

/// Where the window keeps cases unless a file is named, and where the history starts. It may not exist yet.
inline std::filesystem::path usualCaseFolder()
{
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return std::filesystem::path(QFile::encodeName(documents).toStdString()) / "LinkTriage";
}

/// Where the summaries of cases are kept between runs.
inline std::filesystem::path usualIndexFile()
{
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return std::filesystem::path(QFile::encodeName(cache).toStdString()) / "linktriage" / "cases.index";
}

} // namespace lt
