#include "labs/rxe_lab.h"

#include <nlohmann/json.hpp>

namespace lt::test {

RxeLab::Frames RxeLab::framesTo(const std::string& node) const
{
    const auto cable = nlohmann::json::parse(perform("status"));
    const auto& counts = cable.at("to_" + node);
    return {counts.at("roce_frames"), counts.at("corrupted"), counts.at("last_dscp")};
}

} // namespace lt::test
