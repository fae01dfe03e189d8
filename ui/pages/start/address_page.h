#pragma once

#include "pages/page.h"
#include "sharing/case_lister.h"

class QLabel;
class QTreeWidget;

namespace lt {

class Notice;

/// Asks for the sharing host or a case's address, and lists the cases on that host.
class AddressPage : public Page {
    Q_OBJECT

public:
    explicit AddressPage(const std::string& address);

    Notice& notice() const { return *m_notice; }
    /// Nothing takes the list away.
    void showListing(const std::optional<sharing::Listing>& listing);

signals:
    /// Of a host, a folder or a case.
    void followAsked(const std::string& address);

private:
    Notice* m_notice;
    QTreeWidget* m_list;
    QLabel* m_remark;
};

} // namespace lt
