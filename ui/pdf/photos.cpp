#include "pdf/photos.h"

#include "base/files.h"
#include "base/i18n.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>
#include <QPainter>

namespace lt {
namespace {

constexpr std::size_t mostPhotos = 12;
/// Enough to read a serial number from a photo of the whole part.
constexpr QSize largestPhoto(1600, 1600);
constexpr int photoQuality = 80;

} // namespace

Result<event::Photo> photoFrom(const std::filesystem::path& file, const CaseRecord& record)
{
    if (record.photos.size() >= mostPhotos)
        return badInput(
            i18np("A case holds %1 photo at most.", "A case holds %1 photos at most.", mostPhotos),
            i18n("Remove one first."));
    const auto content = readFile(file);
    if (!content)
        return failure(content.error());
    QByteArray bytes = QByteArray::fromStdString(*content);
    QBuffer source(&bytes);
    QImageReader reader(&source);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); size.boundedTo(largestPhoto) != size)
        reader.setScaledSize(size.scaled(largestPhoto, Qt::KeepAspectRatio).expandedTo({1, 1}));
    QImage picture = reader.read();
    if (picture.isNull())
        return badInput(
            i18n("Can't read %1 as a picture: %2.", file.string(), reader.errorString().toStdString()),
            i18n("Save it as JPEG or PNG."));
    if (picture.colorSpace().isValid())
        picture.convertToColorSpace(QColorSpace::SRgb);

    // A new image has none of the camera's notes on place, time and owner.
    QImage bare(picture.size(), QImage::Format_RGB32);
    bare.fill(Qt::white);
    QPainter(&bare).drawImage(bare.rect(), picture);
    QBuffer jpeg;
    if (!bare.save(&jpeg, "jpeg", photoQuality))
        return failure(i18n("Qt can't write JPEG on this computer."), i18n("Install Qt's JPEG plug-in."));
    return event::Photo{.number = record.lastPhotoNumber + 1,
                        .jpegBase64 = jpeg.data().toBase64().toStdString()};
}

std::string jpegOf(const event::Photo& photo)
{
    return QByteArray::fromBase64(QByteArray::fromStdString(photo.jpegBase64)).toStdString();
}

QImage pictureOf(const event::Photo& photo)
{
    return QImage::fromData(QByteArray::fromStdString(jpegOf(photo)), "jpeg");
}

} // namespace lt
