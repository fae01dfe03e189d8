#pragma once

#include <QCompleter>

#include <string>
#include <vector>

class QLineEdit;

namespace lt {

/// Completes a field with recent hosts, then with the aliases of the ssh_config that another field names.
class HostCompleter : public QCompleter {
public:
    /// It belongs to `field`. `recent` must outlive that.
    HostCompleter(QLineEdit* field, const QLineEdit* sshConfig, const std::vector<std::string>& recent);
};

} // namespace lt
