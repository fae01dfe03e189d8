#pragma once

#include <QBoxLayout>
#include <QFrame>

namespace lt {

/// A body that scrolls where it must, over a row of buttons that is always in view.
class Page : public QFrame {
    Q_OBJECT

public:
    /// Shows the case as it now stands. Called many times a second while the page is in view.
    virtual void refresh() {}

protected:
    Page(const QString& spokenName, const QString& name);

    QBoxLayout* body() const { return m_body; }
    /// The row appears with the first call.
    QBoxLayout* footer();

private:
    QBoxLayout* m_body;
    QBoxLayout* m_footer = nullptr;
};

} // namespace lt
