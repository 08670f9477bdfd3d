// Compiles in the background. Whoever needs a task that no worker has started runs it, so waiting never idles.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace eka::pipe {

class WorkQueue {
public:
    struct Task {
        enum class Phase : char { idle, queued, running };

        std::function<void()> run; // Must not throw.
        Phase phase = Phase::idle;
    };

    ~WorkQueue() { stop(); }

    // The task must stay alive until it has been finished or cancelled.
    void add(Task& task);
    void finish(Task& task) { settle(task, true); }
    // Drops a task that has not started, and waits for one that has.
    void cancel(Task& task) { settle(task, false); }
    // Ends the workers after their present tasks. The next add() starts new ones.
    void stop();

private:
    void settle(Task& task, bool wanted);
    void execute(Task& task, std::unique_lock<std::mutex>& lock);
    void start_worker();
    void work();

    std::mutex mutex_, stop_mutex_;
    std::condition_variable added_, finished_;
    std::deque<Task*> queue_;
    std::vector<std::thread> workers_;
    const unsigned worker_limit_ = std::min(std::max(std::thread::hardware_concurrency(), 2u) - 1, 4u);
    unsigned sleeping_ = 0;
    bool stopped_ = false;
};

} // namespace eka::pipe
