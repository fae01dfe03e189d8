#include "window/workspace.h"

#include "pages/page.h"

namespace lt {

Workspace::Workspace(QObject* parent) : QObject(parent)
{
    connect(&m_timer, &QTimer::timeout, this, [this] {
        for (const auto& each : m_cases)
            each->tick(Page::refreshInterval);
    });
}

OpenCase& Workspace::add(std::unique_ptr<OpenCase> openCase)
{
    m_timer.start(Page::refreshInterval);
    return *m_cases.emplace_back(std::move(openCase));
}

void Workspace::close(const OpenCase& openCase)
{
    std::erase_if(m_cases, [&](const auto& each) { return each.get() == &openCase; });
    if (m_cases.empty())
        m_timer.stop();
}

} // namespace lt
