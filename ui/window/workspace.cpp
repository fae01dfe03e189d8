#include "window/workspace.h"

#include "pages/page.h"
#include <algorithm>

namespace lt {

Workspace::Workspace(QObject* parent) : QObject(parent)
{
    connect(&m_timer, &QTimer::timeout, this, [this] {
        for (const auto& each : m_cases)
            each->tick(Page::refreshInterval);
        keepAwake();
    });
}

OpenCase& Workspace::add(std::unique_ptr<OpenCase> openCase)
{
    if (!m_timer.isActive())
        m_timer.start(Page::refreshInterval);
    return *m_cases.emplace_back(std::move(openCase));
}

void Workspace::close(const OpenCase& openCase)
{
    std::erase_if(m_cases, [&](const auto& each) { return each.get() == &openCase; });
    if (m_cases.empty())
        m_timer.stop();
    keepAwake();
}

std::vector<OpenCase*> Workspace::cases() const
{
    std::vector<OpenCase*> all(m_cases.size());
    std::ranges::transform(m_cases, all.begin(), &std::unique_ptr<OpenCase>::get);
    return all;
}

OpenCase* Workspace::find(const std::filesystem::path& file) const
{
    const auto found = std::ranges::find(m_cases, wholePathOf(file), &OpenCase::path);
    return found == m_cases.end() ? nullptr : found->get();
}

void Workspace::keepAwake()
{
    if (std::ranges::none_of(m_cases, &OpenCase::underWay))
        m_awake.reset();
    else if (!m_awake)
        m_awake.emplace(QObject::tr("A link is being tested"));
}

} // namespace lt
