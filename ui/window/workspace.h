#pragma once

#include "window/open_case.h"

#include <QTimer>

namespace lt {

/// Owns the window's open cases, and keeps each going whether or not it is in view.
class Workspace : public QObject {
public:
    explicit Workspace(QObject* parent);

    OpenCase& add(std::unique_ptr<OpenCase> openCase);
    /// Its views must be gone.
    void close(const OpenCase& openCase);

private:
    std::vector<std::unique_ptr<OpenCase>> m_cases;
    QTimer m_timer{this};
};

} // namespace lt
