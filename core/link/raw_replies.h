#pragma once

// What a node's kernel and the fabric's devices said, before anything was made of it.

#include <string>
#include <vector>

namespace lt {

struct RawFile {
    std::string path; ///< Under /sys.
    std::vector<std::string> lines;
};

struct RawDatagram {
    std::string query; ///< As in "subnet 0x15 by 0,1 port 2".
    std::string data;  ///< In hexadecimal, without zeros at its end. Empty for a refusal and a description.
    std::string description; ///< A node's own name, as text so that it can be masked.
    bool refused = false;
};

struct RawReplies {
    std::vector<RawFile> files;
    std::vector<RawDatagram> datagrams; ///< The last answer to each query.
};

} // namespace lt
