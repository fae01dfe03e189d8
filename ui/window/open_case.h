#pragma once

#include "wizard/practice_session.h"
#include "wizard/wizard.h"

#include <QCoreApplication>

namespace lt {

/// A case in the window: its wizard, and the way to its nodes or its practice rack.
class OpenCase {
    Q_DECLARE_TR_FUNCTIONS(OpenCase)

public:
    using Opened = Result<std::unique_ptr<OpenCase>>;

    static constexpr Milliseconds tickInterval{100};

    /// A new case, which starts connecting.
    static Opened onNodes(Target target, const std::filesystem::path& file, const Settings& settings);
    static Opened onPracticeRack(std::string_view scenario, const std::filesystem::path& file,
                                 const Settings& settings);
    /// Reaches no node until connect(). `sshConfig`, unless empty, replaces the one in the case.
    static Opened reopen(const std::filesystem::path& file, const std::filesystem::path& sshConfig,
                         const Settings& site);

    OpenCase(CaseFile file, Target target, Settings settings, std::optional<PracticeSession> practice);

    Wizard& wizard() { return m_wizard; }
    const CaseRecord& record() const { return m_wizard.record(); }
    const Target& target() const { return m_target; }
    const Settings& settings() const { return m_settings; }
    /// What connect() would reach, as a sentence for the user to agree to. Empty on the practice rack.
    QString route() const;

    /// Both count from the next connect(). The target can change only until the case is opened.
    void setTarget(Target target) { m_target = std::move(target); }
    void setSudo(bool on) { m_sudo = on; }
    void connect();
    void disconnect();
    bool connected() const { return m_connected && !m_wizard.problem(); }
    void tick();
    /// On a practice rack that nobody has touched, "done" first does the step.
    void answer(bool done);
    /// Connects first where it must.
    void soak(Seconds length);

    bool isPractice() const { return m_practice.has_value(); }

    // The rest is for practice cases only.
    const std::string& ticket() const { return m_practice->scenario().story; }
    /// Empty until the verdict.
    std::string truth() const;
    const SimulatedLink& link() const { return m_practice->rack()->link(); }
    /// The link, to pull, swap or plug.
    SimulatedLink& handleLink();
    void performStep();
    void toggleWrongCable() { m_practice->rack()->link().setWrongCableOut(!link().wrongCableOut()); }
    int speed() const { return m_speed; }
    void setSpeed(int speed) { m_speed = speed; }

private:
    void passPracticeTime(Milliseconds time);

    Wizard m_wizard;
    Target m_target;
    Settings m_settings;
    bool m_sudo = false;
    bool m_connected = false;
    std::optional<Seconds> m_soakWanted;
    std::optional<PracticeSession> m_practice;
    int m_speed = 10;
    std::size_t m_handledInStep = 0;
};

} // namespace lt
