#include "pages/notice.h"

#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>

#include <array>

namespace lt {

Notice::Notice(const QString& name)
    : m_sign(makeCaption({}, "", "noticeSign")), m_headline(makeLabel({}, "strong")), m_detail(makeLabel({}))
{
    setObjectName(name);
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_headline);
    words->addWidget(m_detail);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 12, 6);
    row->setSpacing(12);
    row->addWidget(m_sign);
    row->addLayout(words, 1);
    hide();
}

void Notice::say(Tone tone, const QString& headline, const QString& detail)
{
    if (!isHidden() && headline == m_headline->text() && detail == m_detail->text())
        return;
    constexpr std::array roles{"", "success", "trouble", "alarm"};
    setRole(this, roles.at(static_cast<std::size_t>(tone)));
    setRole(m_headline, tone == Tone::Alarm ? "alarm" : "strong");
    setRole(m_sign, tone == Tone::Alarm ? "alarm" : "");
    m_sign->setText(tone == Tone::Information ? "ℹ" : tone == Tone::Success ? "✓" : "⚠");
    m_headline->setText(headline);
    setTextOrHide(m_detail, detail);
    setAccessibleName(headline);
    setAccessibleDescription(detail);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Notice::say(const Problem& problem)
{
    say(Tone::Trouble, displayed(problem.cause), displayed(problem.remedy));
}

} // namespace lt
