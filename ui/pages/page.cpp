#include "pages/page.h"

#include "pages/controls.h"

#include <QPushButton>
#include <QScrollArea>

namespace lt {

Page::Page(const QString& spokenName, const QString& name) : m_body(new QVBoxLayout)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    m_body->setContentsMargins(22, 14, 22, 12);
    m_body->setSpacing(10);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeScroller(spokenName, m_body), 1);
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

void Page::resizeEvent(QResizeEvent* /*event*/)
{
    // Beside a panel on a laptop, the longest row of buttons fits only like this.
    constexpr int narrow = 900;
    const QString sheet = width() < narrow ? "QPushButton { padding: 0 8px; font-size: 16px; }" : "";
    if (m_footer && m_footer->parentWidget()->styleSheet() != sheet)
        m_footer->parentWidget()->setStyleSheet(sheet);
}

void Page::addBackButton()
{
    auto* back = makeButton(tr("‹ Back"), "back", "large");
    footer()->addWidget(back);
    connect(back, &QPushButton::clicked, this, &Page::left);
}

} // namespace lt
