#pragma once

#include "pages/page.h"
#include "wizard/case_session.h"

class QGridLayout;

namespace lt {

class AcceptanceOffer;
class Notice;

/// The verdict and the trials behind it. Make it once the case has one.
class VerdictPage : public Page {
    Q_OBJECT

public:
    /// `route` says, as a sentence, what connecting would reach.
    VerdictPage(const CaseSession& session, QString route);

    void refresh() override;
    void setConnected(bool connected) { m_connected = connected; }

signals:
    void soakAsked(lt::Seconds length);
    void reportAsked();
    void goOnAsked();

private:
    void addSentences(QBoxLayout* parent, const QString& heading, const QString& name,
                      const std::vector<std::string>& sentences, int stretch);
    void listTrials();
    void showSoakResult();

    const CaseSession& m_session;
    QString m_route;
    bool m_connected = false;
    Notice* m_soakResult;
    QGridLayout* m_trials;
    std::pair<std::size_t, bool> m_listed; ///< How many trials, and whether the last was still open.
    AcceptanceOffer* m_offer;
};

} // namespace lt
