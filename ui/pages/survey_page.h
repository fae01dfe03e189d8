#pragma once

#include "cluster/link_table.h"
#include "pages/page.h"
#include "survey/survey.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace lt {

class Notice;
class SurveyForm;
class SwitchMap;

/// A whole cluster's links as a table and a map, filling in as they are read.
class SurveyPage : public Page {
    Q_OBJECT

public:
    explicit SurveyPage(const NodeAccess& access);

    void refresh() override;

    std::string activity() const { return m_activityText; }
    const std::optional<news::LoginQuestion>& loginQuestion() const { return m_loginQuestion; }
    void answerLogin(std::string answer);
    void cancel();
    Notice& notice() const { return *m_notice; }

signals:
    void finished();
    /// The access names the node, and its device the adapter or the switch.
    void caseAsked(const lt::NodeAccess& access, int port);

private:
    void addResults();
    void addButtons();
    void start();
    void endSurvey(const QString& activity);
    void showRunning();
    void showRanking(survey::Ranking ranking);
    void showChoice();
    void applyFilter();
    void openCase();
    void askWhereToExport();

    std::unique_ptr<survey::Survey> m_survey;
    NodeAccess m_access; ///< Of the last survey.
    SharedRanking m_ranking;
    Instant m_rankedAt;
    bool m_stale = false;
    std::string m_activityText;
    std::optional<news::LoginQuestion> m_loginQuestion;

    SurveyForm* m_form;
    Notice* m_notice;
    QLabel* m_headline;
    QLineEdit* m_filterText;
    QComboBox* m_filterKind;
    LinkTable* m_table;
    QLabel* m_finding;
    SwitchMap* m_map;
    QPlainTextEdit* m_remarks;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QPushButton* m_export;
    QPushButton* m_cancel;
    QPushButton* m_start;
    QPushButton* m_openCase;
};

} // namespace lt
