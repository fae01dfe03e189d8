#pragma once

#include "pages/page.h"

namespace lt {

class Notice;

/// Asks where a shared case is.
class AddressPage : public Page {
    Q_OBJECT

public:
    explicit AddressPage(const std::string& address);

    Notice& notice() const { return *m_notice; }

signals:
    void followAsked(const std::string& address);

private:
    Notice* m_notice;
};

} // namespace lt
