#pragma once

#include "casefile/case_file.h"
#include "link/tally.h"
#include "rack/rack.h"

namespace lt {

/// Writes a case: the rack's readings as they come, and whatever the wizard adds.
/// After a failed write it writes nothing more, so the file never has a hole.
class Recorder {
public:
    explicit Recorder(CaseFile file);

    const CaseFile& file() const { return m_file; }
    const CaseRecord& record() const { return m_file.record(); }
    const std::optional<Problem>& failure() const { return m_failure; }
    /// Lets writing be tried again, as after space was freed.
    void forgetFailure() { m_failure.reset(); }

    /// For a case that is only read.
    Result<> catchUp() { return m_file.catchUp(); }

    /// Moves the case's time on, and writes the seconds that are complete by then.
    void advanceTo(Instant now);
    Instant now() const { return m_now; }

    void add(EventKind what);
    void take(const news::LinkSeen& seen);
    void take(Observation read);
    /// What error correction did over the last few seconds, with the bits of that time.
    void takeMargin(End end, const Rises& rises) { m_tally.add(m_now, end, rises); }
    void take(const news::LinkDescribed& described);
    void take(const news::LatencyMeasured& measured);

    /// Whether readings are arriving.
    bool inContact() const;
    Instant contactSince() const { return m_contactSince; }
    /// How long the link has been seen without a break, and unchanged.
    Milliseconds steadyFor() const { return m_now - m_steadySince; }

private:
    CaseFile m_file;
    std::optional<Problem> m_failure;
    Tally m_tally;
    Instant m_now{};
    Instant m_lastSeen{};
    Instant m_contactSince{};
    Instant m_steadySince{};
    PerEnd<Readings> m_latest;
};

} // namespace lt
