#pragma once

#include "desktop/stay_awake.h"
#include "window/open_case.h"

#include <QTimer>

namespace lt {

/// Owns the window's open cases, and keeps each going, and the computer awake, whether or not it is in view.
class Workspace : public QObject {
public:
    explicit Workspace(QObject* parent);

    OpenCase& add(std::unique_ptr<OpenCase> openCase);
    /// Its views must be gone.
    void close(const OpenCase& openCase);

    std::vector<OpenCase*> cases() const;
    /// Null where that case isn't open here.
    OpenCase* find(const std::filesystem::path& file) const;

private:
    void keepAwake();

    std::vector<std::unique_ptr<OpenCase>> m_cases;
    std::optional<StayAwake> m_awake;
    QTimer m_timer{this};
};

} // namespace lt
