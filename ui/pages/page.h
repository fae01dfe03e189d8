#pragma once

#include "base/clock.h"

#include <QBoxLayout>
#include <QFrame>

namespace lt {

/// A body that scrolls where it must, over a row of buttons that is always in view.
class Page : public QFrame {
    Q_OBJECT

public:
    static constexpr Milliseconds refreshInterval{100};

    /// Shows the case as it now stands. Called at that interval while the page is in view.
    virtual void refresh() {}

signals:
    /// The back button was pressed.
    void left();

protected:
    Page(const QString& spokenName, const QString& name);

    QBoxLayout* body() const { return m_body; }
    /// The row appears with the first call.
    QBoxLayout* footer();
    void addBackButton();
    void resizeEvent(QResizeEvent* event) override;

private:
    QBoxLayout* m_body;
    QBoxLayout* m_footer = nullptr;
};

} // namespace lt
