#include "pages/report/photo_list.h"

#include "pages/controls.h"
#include "pdf/photos.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lt {

PhotoList::PhotoList(const CaseRecord& record)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    QBoxLayout* card = addCard(column, {});
    for (const auto& [number, photo] : record.photos)
        card->addLayout(makeRow(photo.value));
    auto* add = makeButton(tr("Add photos…"), "addPhotos");
    auto* row = new QHBoxLayout;
    row->addWidget(makeLabel(tr("A photo of the part's label, or of the damage, saves a question."), "muted"),
                   1);
    row->addWidget(add);
    card->addLayout(row);
    handFocusOn(this, add);
    connect(add, &QPushButton::clicked, this, &PhotoList::chooseFiles);
}

QLayout* PhotoList::makeRow(const event::Photo& photo)
{
    constexpr QSize thumbnailSize(80, 60);
    const int number = photo.number;
    auto* thumbnail = makeCaption({});
    thumbnail->setFixedSize(thumbnailSize);
    QImage picture = pictureOf(photo).scaled(thumbnailSize * devicePixelRatio(), Qt::KeepAspectRatio,
                                             Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    thumbnail->setPixmap(QPixmap::fromImage(picture));
    auto* caption = makeField(tr("Caption of photo %1").arg(number), QString("caption%1").arg(number),
                              tr("What it shows"));
    caption->setText(displayed(photo.caption));
    auto* remove = makeButton(tr("Remove"), QString("removePhoto%1").arg(number));
    remove->setAccessibleName(tr("Remove photo %1").arg(number));
    connect(caption, &QLineEdit::textChanged, this,
            [this, number](const QString& text) { emit captioned(number, text.trimmed().toStdString()); });
    connect(remove, &QPushButton::clicked, this, [this, number] { emit removalAsked(number); });

    auto* row = new QHBoxLayout;
    row->addWidget(thumbnail);
    row->addWidget(caption, 1);
    row->addWidget(remove);
    return row;
}

void PhotoList::chooseFiles()
{
    auto* dialog = new QFileDialog(this, tr("Add photos"), {},
                                   tr("Pictures") + " (*.jpg *.jpeg *.png *.JPG *.JPEG *.PNG)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &PhotoList::filesChosen);
    dialog->open();
}

} // namespace lt
