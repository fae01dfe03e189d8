#include "support/phone_technician.h"

namespace lt::test {

PhoneTechnician::PhoneTechnician(std::optional<Unit> bad, End end, double errorsPerSecond)
    : m_bad(bad), m_end(end), m_errorsPerSecond(errorsPerSecond)
{
}

std::string PhoneTechnician::perform(const Step& step, Instant now)
{
    if (badIsFitted())
        m_errors[m_end] +=
            m_errorsPerSecond * std::chrono::duration<double>(now - m_countedUntil.value_or(now)).count();
    m_countedUntil = now;
    if (step.kind == StepKind::Fit)
        m_fitted[step.unit->part] = step.unit->number;
    // Handling raises both ends' counters, which is no evidence.
    if (step.physical())
        for (double& errors : m_errors.values)
            errors += 40;
    if (step.kind != StepKind::Enter)
        return {};
    if (step.id == "free-port")
        return "9";
    return std::to_string(static_cast<long>(m_errors[step.id == "node-counters" ? End::Near : End::Far]));
}

} // namespace lt::test
