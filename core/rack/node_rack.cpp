#include "rack/node_rack.h"

#include "rack/node_worker.h"
#include "rack/tool_watch.h"

#include <atomic>
#include <list>
#include <thread>

namespace lt {
namespace {

/// A thread that sees a rack out, after its owner has let go of it.
class Farewell {
public:
    Farewell(std::unique_ptr<Switchboard> board, std::vector<std::jthread> threads)
        : m_thread([this, board = std::move(board), threads = std::move(threads)]() mutable {
              board->cutOff();
              threads.clear();
              m_done = true;
          })
    {
    }

    bool done() const { return m_done; }

private:
    std::atomic<bool> m_done = false;
    std::jthread m_thread;
};

/// One thread a machine does all the waiting for the network, and one more waits for the tools.
class NodeRack final : public Rack {
public:
    explicit NodeRack(NodeAccess access) : m_board(std::make_unique<Switchboard>(std::move(access)))
    {
        for (const Role role : valuesOf<Role>())
            if (role == Role::Host || !m_board->machines[role].name.empty())
                m_threads.emplace_back(serveMachine, std::ref(*m_board), role);
        m_threads.emplace_back(watchWithTools, std::ref(*m_board));
    }

    ~NodeRack() override
    {
        m_board->close();
        // At the program's exit these are joined before any static that the workers use is destroyed.
        thread_local std::list<Farewell> farewells;
        farewells.remove_if([](const Farewell& farewell) { return farewell.done(); });
        farewells.emplace_back(std::move(m_board), std::move(m_threads));
    }

    Instant now() const override { return steadyNow(); }

    std::vector<News> poll() override { return m_board->poll(); }

    void answerLogin(std::optional<std::string> answer) override { m_board->answerLogin(std::move(answer)); }

    void watch(const WatchRequest& request) override
    {
        m_board->update([&] { m_board->watch(request); });
    }

    void setTraffic(bool on) override
    {
        m_board->update([&] { m_board->setTraffic(on); });
    }

    void guardSwitch(bool on) override
    {
        m_board->update([&] { m_board->coordinator.guardSwitch(on); });
    }

    void runTool(ToolRequest request) override
    {
        m_board->update([&] { m_board->machines[Role::Host].tools.push_back(std::move(request)); });
    }

private:
    std::unique_ptr<Switchboard> m_board;
    std::vector<std::jthread> m_threads;
};

} // namespace

std::unique_ptr<Rack> connectToNodes(NodeAccess access)
{
    return std::make_unique<NodeRack>(std::move(access));
}

} // namespace lt
