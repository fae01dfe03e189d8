#include "pages/page.h"

#include <QScrollArea>
#include <QScroller>

namespace lt {

Page::Page(const QString& spokenName, const QString& name) : m_body(new QVBoxLayout)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    m_body->setContentsMargins(22, 14, 22, 12);
    m_body->setSpacing(10);
    auto* content = new QFrame;
    content->setObjectName("pageBody");
    content->setLayout(m_body);

    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(spokenName);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(content);
    QScroller::grabGesture(scroller->viewport(), QScroller::TouchGesture);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(scroller, 1);
}

QBoxLayout* Page::footer()
{
    if (!m_footer) {
        auto* bar = new QFrame;
        bar->setObjectName("pageFooter");
        layout()->addWidget(bar);
        m_footer = new QHBoxLayout(bar);
        m_footer->setContentsMargins(22, 10, 22, 10);
        m_footer->setSpacing(12);
    }
    return m_footer;
}

} // namespace lt
