#pragma once

// Heavy: include it from source files only.

#include <infiniband/verbs.h>

namespace lt::probe {

/// libibverbs' functions. Posting and polling are inline in its header, and need no entry.
struct VerbsCalls {
    decltype(&ibv_get_device_list) getDeviceList;
    decltype(&ibv_free_device_list) freeDeviceList;
    decltype(&ibv_get_device_name) getDeviceName;
    decltype(&ibv_open_device) openDevice;
    decltype(&ibv_close_device) closeDevice;
    decltype(&ibv_query_port) queryPort;
    decltype(&ibv_alloc_pd) allocPd;
    decltype(&ibv_dealloc_pd) deallocPd;
    decltype(&ibv_reg_mr) regMr;
    decltype(&ibv_dereg_mr) deregMr;
    decltype(&ibv_create_comp_channel) createCompChannel;
    decltype(&ibv_destroy_comp_channel) destroyCompChannel;
    decltype(&ibv_create_cq) createCq;
    decltype(&ibv_destroy_cq) destroyCq;
    decltype(&ibv_get_cq_event) getCqEvent;
    decltype(&ibv_ack_cq_events) ackCqEvents;
    decltype(&ibv_create_qp) createQp;
    decltype(&ibv_modify_qp) modifyQp;
    decltype(&ibv_destroy_qp) destroyQp;
    decltype(&ibv_wc_status_str) wcStatusStr;
};

/// Null where the node has no usable libibverbs. Never null once a device is open.
const VerbsCalls* verbsCalls();

} // namespace lt::probe
