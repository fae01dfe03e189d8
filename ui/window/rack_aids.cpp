#include "window/rack_aids.h"

#include "desktop/sound.h"
#include "window/case_view.h"
#include "window/cues.h"
#include "window/look.h"

namespace lt {

RackAids::RackAids(CaseView& view, Look& look)
    : QObject(&view), m_view(view), m_look(look), m_cues(new Cues(&view, view.openCase().record()))
{
    connect(m_cues, &Cues::sounded, &look, [&look](const std::vector<int>& hertz) {
        if (look.preferences().sound)
            playNotes(hertz);
    });
    connect(&view.openCase(), &OpenCase::changed, this, &RackAids::refresh);
}

void RackAids::refresh()
{
    OpenCase& open = m_view.openCase();
    const Stage stage = open.session().stage();
    if (open.underWay() && !open.record().simulated() && !std::exchange(m_hostsNoted, true))
        m_look.noteHosts({open.target().peer, open.target().host});
    if (stage != Stage::Offline && stage != Stage::Failed)
        m_cues->catchUp(open.record());
}

} // namespace lt
