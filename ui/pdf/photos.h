#pragma once

#include "base/result.h"
#include "casefile/case_record.h"

#include <QImage>

#include <filesystem>

namespace lt {

/// The case's next photo, from a JPEG or PNG file: upright, scaled down, and with nothing but its pixels.
Result<event::Photo> photoFrom(const std::filesystem::path& file, const CaseRecord& record);

std::string jpegOf(const event::Photo& photo);

/// Null where the case's copy is damaged.
QImage pictureOf(const event::Photo& photo);

} // namespace lt
