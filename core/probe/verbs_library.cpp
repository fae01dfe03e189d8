#include "probe/verbs_library.h"

#include "base/files.h"
#include "probe/verbs_calls.h"

#include <dlfcn.h>
#include <optional>

namespace lt::probe {
namespace {

std::optional<VerbsCalls> loadVerbs()
{
    void* library = ::dlopen("libibverbs.so.1", RTLD_NOW);
    if (!library)
        return std::nullopt;
    bool complete = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(::dlsym(library, name));
        complete = complete && function;
    };
    VerbsCalls calls{};
    load(calls.getDeviceList, "ibv_get_device_list");
    load(calls.freeDeviceList, "ibv_free_device_list");
    load(calls.getDeviceName, "ibv_get_device_name");
    load(calls.openDevice, "ibv_open_device");
    load(calls.closeDevice, "ibv_close_device");
    load(calls.queryPort, "ibv_query_port");
    load(calls.allocPd, "ibv_alloc_pd");
    load(calls.deallocPd, "ibv_dealloc_pd");
    load(calls.regMr, "ibv_reg_mr");
    load(calls.deregMr, "ibv_dereg_mr");
    load(calls.createCompChannel, "ibv_create_comp_channel");
    load(calls.destroyCompChannel, "ibv_destroy_comp_channel");
    load(calls.createCq, "ibv_create_cq");
    load(calls.destroyCq, "ibv_destroy_cq");
    load(calls.getCqEvent, "ibv_get_cq_event");
    load(calls.ackCqEvents, "ibv_ack_cq_events");
    load(calls.createQp, "ibv_create_qp");
    load(calls.modifyQp, "ibv_modify_qp");
    load(calls.destroyQp, "ibv_destroy_qp");
    load(calls.wcStatusStr, "ibv_wc_status_str");
    return complete ? std::optional(calls) : std::nullopt;
}

} // namespace

const VerbsCalls* verbsCalls()
{
    static const auto calls = loadVerbs();
    return calls ? &*calls : nullptr;
}

Result<VerbsDevice> openVerbsDevice(const std::string& name)
{
    const auto* verbs = verbsCalls();
    if (!verbs)
        return failure("libibverbs is not installed.", "Install rdma-core's libibverbs and its providers.");
    int count = 0;
    const std::unique_ptr<ibv_device*, void (*)(ibv_device**)> devices(verbs->getDeviceList(&count),
                                                                       verbs->freeDeviceList);
    for (int index = 0; devices && index < count; ++index) {
        if (name != verbs->getDeviceName(devices.get()[index]))
            continue;
        if (auto* context = verbs->openDevice(devices.get()[index]))
            return VerbsDevice(context, verbs->closeDevice);
        const auto why = systemErrorText();
        return failure(("libibverbs can't open " + name).append(": ").append(why).append("."),
                       "Check this user's rights to /dev/infiniband/uverbs*.");
    }
    return failure("libibverbs doesn't find " + name + ".",
                   "Load the ib_uverbs module and install the adapter's provider (ibverbs-providers).");
}

} // namespace lt::probe
