#pragma once

#include "casefile/events.h"
#include "pages/page.h"
#include "wizard/ticket.h"

namespace lt {

class KitForm;
class Notice;

/// What a case by phone starts from, since nothing can be looked up.
class PhonePage : public Page {
    Q_OBJECT

public:
    PhonePage(const std::string& host, const Settings& settings);

    Notice& notice() const { return *m_notice; }

signals:
    void caseAsked(const lt::event::Opened& opening, lt::Fabric fabric, const lt::Places& stated,
                   const lt::Ticket& ticket);

private:
    Notice* m_notice;
    KitForm* m_kit;
};

} // namespace lt
