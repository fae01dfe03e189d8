#pragma once

#include "sharing/follower.h"
#include "sharing/sharer.h"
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
    static Opened onNodes(Target target, const std::filesystem::path& file, const Settings& settings,
                          bool sudo = false);
    static Opened onPracticeRack(std::string_view scenario, const std::filesystem::path& file,
                                 const Settings& settings);
    static Opened byPhone(event::Opened opening, Fabric fabric, const Places& stated,
                          const std::filesystem::path& file, const std::string& pastedText);
    /// Reaches no node until connect(). The user's ssh_config, and login to the same node, replace the
    /// case's where `own` has them. A case that is locked, or can't be written, is only read.
    static Opened reopen(const std::filesystem::path& file, const Target& own, const Settings& site);
    /// The follower must have a case.
    static Opened following(std::unique_ptr<sharing::Follower> follower);

    OpenCase(CaseFile file, Target target, Settings settings, std::optional<PracticeSession> practice);

    Wizard& wizard() { return m_wizard; }
    const CaseRecord& record() const { return m_wizard.record(); }
    const Target& target() const { return m_target; }
    const Settings& settings() const { return m_settings; }
    /// What connect() would reach, as a sentence for the user to agree to. Empty where that is
    /// nothing. For a case that is only read: why.
    QString route() const;

    /// Both count from the next connect(). The target can change only until the case is opened.
    void setTarget(Target target) { m_target = std::move(target); }
    void setSudo(bool on) { m_sudo = on; }
    bool sudo() const { return m_sudo; }
    void connect();
    void disconnect();
    bool connected() const { return m_connected && !m_wizard.problem(); }
    void tick();
    /// On a practice rack that nobody has touched, "done" first does the step.
    void answer(bool done);
    /// Connects first where it must.
    void soak(Seconds length);

    /// For the sharing host. One that a case file names is never used for that.
    void setOwnSshConfig(std::filesystem::path sshConfig) { m_ownSshConfig = std::move(sshConfig); }
    /// Starts once the case has begun.
    Result<> share(const std::string& parent, const std::string& audience);
    /// Fails where the shared folder has to stay as it is.
    Result<> stopSharing();
    /// Null unless the case is, or was, shared or followed.
    sharing::Sharer* sharer() const { return m_sharer.get(); }
    sharing::Follower* follower() const { return m_follower.get(); }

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
    void tickSharing();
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
    std::filesystem::path m_ownSshConfig;
    std::optional<sharing::Offer> m_offer; ///< Until the case has begun.
    std::unique_ptr<sharing::Sharer> m_sharer;
    std::unique_ptr<sharing::Follower> m_follower;
};

} // namespace lt
