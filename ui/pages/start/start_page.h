#pragma once

#include "casefile/events.h"
#include "pages/page.h"
#include "records/case_index.h"

#include <filesystem>
#include <memory>

class QLineEdit;

namespace lt {

class Notice;

/// The ways in: a node, a case from before, a ticket's text, or the practice rack.
class StartPage : public Page {
    Q_OBJECT

public:
    /// Cases go into `caseFolder` unless the user names a file.
    StartPage(const std::filesystem::path& caseFolder, std::shared_ptr<const records::CaseIndex> history);

    /// Completes the nodes' names with these, which must outlive the page, and with aliases.
    void offerHosts(const std::vector<std::string>& recent);
    void fillIn(const Target& target, const std::filesystem::path& caseFile);
    Target target() const;
    /// Empty for the default.
    std::filesystem::path caseFile() const;
    void forgetCaseFile();
    /// A peer that is left over from an earlier case doesn't replace that of a reopened one.
    Target targetForReopening() const;
    void notePeerUsed(const std::string& peer);
    /// Empty for the site's.
    std::filesystem::path inventory() const;
    void setInventory(const std::filesystem::path& file);

    Notice& notice() const { return *m_notice; }

signals:
    void connectAsked();
    void phoneAsked();
    void followAsked();
    void surveyAsked();
    void latencyAsked();
    void pasteAsked();
    void practiceAsked(const std::string& scenario);
    void openAsked(const std::filesystem::path& caseFile);

private:
    void addNodeCard(QBoxLayout* parent);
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
    bool m_peerUsed = false;
};

} // namespace lt
