#pragma once

#include "report/link_diagram.h"

#include <QWidget>

namespace lt {

/// Shows a LinkDiagram, as large as fits.
class LinkDiagramView : public QWidget {
    Q_OBJECT

public:
    LinkDiagramView();

    void setDiagram(const LinkDiagram& diagram);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LinkDiagram m_diagram;
};

} // namespace lt
