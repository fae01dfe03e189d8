#include "rack/node_rack.h"

#include "rack/node_worker.h"
#include "rack/tool_watch.h"

#include <thread>

namespace lt {
namespace {

/// One thread a machine does all the waiting for the network, and one more waits for the tools.
class NodeRack final : public Rack {
public:
    explicit NodeRack(NodeAccess access) : m_board(std::move(access))
    {
        for (const Role role : valuesOf<Role>())
            if (role == Role::Host || !m_board.machines[role].name.empty())
                m_threads.emplace_back([this, role] { serveMachine(m_board, role); });
        m_threads.emplace_back([this] { watchWithTools(m_board); });
    }

    ~NodeRack() override { m_board.close(); }

    Instant now() const override { return steadyNow(); }

    std::vector<News> poll() override { return m_board.poll(); }

    void answerLogin(std::optional<std::string> answer) override { m_board.answerLogin(std::move(answer)); }

    void watch(const WatchRequest& request) override
    {
        m_board.update([&] { m_board.watch(request); });
    }

    void setTraffic(bool on) override
    {
        m_board.update([&] { m_board.setTraffic(on); });
    }

    void runTool(ToolRequest request) override
    {
        m_board.update([&] { m_board.machines[Role::Host].tools.push_back(std::move(request)); });
    }

private:
    Switchboard m_board;
    std::vector<std::jthread> m_threads; ///< Last, so that they are joined first.
};

} // namespace

std::unique_ptr<Rack> connectToNodes(NodeAccess access)
{
    return std::make_unique<NodeRack>(std::move(access));
}

} // namespace lt
