#pragma once

#include "window/case_sharing.h"
#include "window/practice_bench.h"

#include <QObject>

namespace lt {

/// As the index of cases names it.
std::filesystem::path wholePathOf(const std::filesystem::path& file);

/// A case in the window: its session, and the way to its nodes or its practice rack. Views listen to it.
class OpenCase : public QObject {
    Q_OBJECT

public:
    OpenCase(CaseFile file, Target target, Settings settings, std::optional<PracticeSetup> practice = {});

    CaseSession& session() { return m_session; }
    const CaseRecord& record() const { return m_session.record(); }
    const std::filesystem::path& path() const { return m_path; }
    /// Its link is being watched, or waits for a step.
    bool underWay() const;
    const Target& target() const { return m_target; }
    const Settings& settings() const { return m_settings; }
    CaseSharing& sharing() { return m_sharing; }
    /// Null for a case on real nodes.
    PracticeBench* practice() { return m_practice ? &*m_practice : nullptr; }
    /// What connect() would reach, as a sentence for the user to agree to. Empty where that is
    /// nothing. For a case that is only read: why.
    std::string route() const;

    /// Both count from the next connect(). Once the case is opened, only the target's peer can change.
    void setTarget(Target target) { m_target = std::move(target); }
    void setSudo(bool on) { m_sudo = on; }
    bool sudo() const { return m_sudo; }
    void connect();
    /// Adds the time away to a case on watch, and asks for no step at the rack.
    void checkWatch();
    /// In place of connect(), for a new case.
    void beginByPhone(event::Opened opening, Fabric fabric, const Places& stated);
    void disconnect();
    bool connected() const { return m_connected && !m_session.problem(); }

    /// `passed` is the time since the last call.
    void tick(Milliseconds passed);
    /// On a practice rack that nobody has touched, "done" first does the step.
    void answer(bool done);
    /// On a practice rack that nobody has touched, what is said to be done just now is done.
    Result<> correct(const Correction& correction);
    /// Connects first where it must.
    void soak(Seconds length);

signals:
    /// Time has passed, or a step was answered.
    void changed();

private:
    CaseSession m_session;
    std::filesystem::path m_path = wholePathOf(m_session.file().path());
    Target m_target;
    Settings m_settings;
    bool m_sudo = false;
    bool m_connected = false;
    std::optional<Seconds> m_soakWanted;
    std::optional<PracticeBench> m_practice;
    CaseSharing m_sharing;
};

} // namespace lt
