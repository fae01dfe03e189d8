#include "rack/probe_policy.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"

namespace lt {
namespace {

void overridePolicy(const json::Value& given, ProbePolicy& policy)
{
    if (!given.is_object())
        throw json::Error("expected an object");
    for (const auto& item : given.items()) {
        if (item.key() == "path")
            policy.sitePath = json::decoded<std::string>(item.value());
        else if (item.key() == "upload")
            policy.upload = json::decoded<bool>(item.value()) && policy.upload;
        else
            throw json::Error(i18n("there is no setting \"%1\"", item.key()));
    }
    if (!policy.sitePath.empty() && !policy.sitePath.starts_with('/'))
        throw json::Error(i18n("path: expected an absolute path"));
}

} // namespace

Result<ProbePolicy> loadProbePolicy()
{
    ProbePolicy policy;
    for (const auto& file : configFiles("probe.json")) {
        const auto text = readFile(file);
        if (!text)
            return failure(text.error());
        try {
            overridePolicy(json::parse(*text), policy);
        } catch (const json::Error& error) {
            return badInput(
                i18n("The settings in %1 can't be used: %2.", file.string(), printable(error.what())),
                i18n("Mend or remove the file; docs/probe.md lists the keys."));
        }
    }
    return policy;
}

} // namespace lt
