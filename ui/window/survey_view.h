#pragma once

#include "rack/node_rack.h"

#include <QStackedWidget>

namespace lt {

class SurveyPage;

/// The survey page, and the login page while a node has a question.
class SurveyView : public QStackedWidget {
    Q_OBJECT

public:
    explicit SurveyView(const NodeAccess& access);

    SurveyPage& page() const { return *m_survey; }

private:
    SurveyPage* m_survey;
};

} // namespace lt
