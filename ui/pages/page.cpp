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

void Page::addBackButton()
{
    auto* back = makeButton(tr("‹ Back"), "back", "large");
    footer()->addWidget(back);
    connect(back, &QPushButton::clicked, this, &Page::left);
}

} // namespace lt
