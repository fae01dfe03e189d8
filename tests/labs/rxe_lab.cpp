#include "labs/rxe_lab.h"

#include <nlohmann/json.hpp>

namespace lt::test {

void RxeLab::corrupt(double percent, const std::string& node) const
{
    perform("corrupt", {nlohmann::json(percent).dump(), node});
}

void RxeLab::drop(double percent, const std::string& node) const
{
    perform("drop", {nlohmann::json(percent).dump(), node});
}

RxeLab::Status RxeLab::status() const
{
    const auto cable = nlohmann::json::parse(perform("status"));
    const auto frames = [&](const char* direction) {
        const auto& counts = cable.at(direction);
        return Frames{counts.at("roce_frames"), counts.at("corrupted"), counts.at("dropped")};
    };
    return {frames("to_node01"), frames("to_node02")};
}

} // namespace lt::test
