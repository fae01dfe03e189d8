#pragma once

#include "casefile/events.h"
#include "pages/page.h"
#include "pages/start/case_options.h"
#include "records/case_index.h"

#include <filesystem>
#include <memory>

class QLabel;
class QLineEdit;

namespace lt {

class Notice;
struct Preferences;

/// The ways in: a node, a case from before, a ticket's text, or the practice rack.
class StartPage : public Page {
    Q_OBJECT

public:
    /// Cases go into `caseFolder` unless the user names a file.
    StartPage(const std::filesystem::path& caseFolder, std::shared_ptr<const records::CaseIndex> history);

    /// Completes the nodes' names with these, which must outlive the page, and with aliases.
    void offerHosts(const std::vector<std::string>& recent);
    /// An ssh_config takes the place of the remembered one, but is not remembered itself.
    void fillIn(const Target& target, const std::filesystem::path& caseFile);
    /// With the device and the switch of the options.
    Target target() const;
    const CaseOptions& options() const { return m_options; }
    void setOptions(const CaseOptions& options);
    /// Empty for the default.
    std::filesystem::path caseFile() const;
    /// Also the device and the switch, which were of that case's link.
    void forgetCaseFile();
    /// A peer that is left over from an earlier case, or an ssh_config that is only remembered, doesn't
    /// replace that of a reopened one.
    Target targetForReopening() const;
    void notePeerUsed(const std::string& peer);
    /// Empty for the site's.
    std::filesystem::path inventory() const;
    /// Empty leaves the remembered one.
    void setInventory(const std::filesystem::path& file);

    Notice& notice() const { return *m_notice; }

signals:
    void connectAsked();
    void phoneAsked();
    void followAsked();
    void surveyAsked();
    void latencyAsked();
    void pasteAsked();
    void workAsked();
    void returnsAsked();
    /// The user has changed the options, which now give these settings.
    void optionsChanged(const Settings& settings);
    void practiceAsked(const std::string& scenario);
    void openAsked(const std::filesystem::path& caseFile);

private:
    void addNodeCard(QBoxLayout* parent);
    void rememberIn(std::string Preferences::*place, QLineEdit* field);
    void addPracticeCard(QBoxLayout* parent);
    void addCasesCard(QBoxLayout* parent, std::shared_ptr<const records::CaseIndex> history);
    void addToolsCard(QBoxLayout* parent);

    QString m_caseFolder;
    Notice* m_notice;
    QLineEdit* m_host;
    QLineEdit* m_peer;
    QLineEdit* m_sshConfig;
    QLineEdit* m_inventory;
    QLineEdit* m_caseFile;
    QLabel* m_optionsSummary;
    CaseOptions m_options;
    bool m_peerUsed = false;
    bool m_filledIn = false;
    bool m_sshConfigGiven = false; ///< Since the program started.
};

} // namespace lt
