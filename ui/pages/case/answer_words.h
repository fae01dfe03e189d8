#pragma once

#include "casefile/step.h"

#include <QString>

namespace lt {

/// What a step's two buttons say.
struct AnswerWords {
    QString yes;
    QString no;
    bool yesCanHarm = false; ///< Then a stray Enter must not give it.
};

AnswerWords answerWordsFor(const Step& step);

} // namespace lt
