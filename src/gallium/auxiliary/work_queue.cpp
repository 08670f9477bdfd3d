#include "gallium/auxiliary/work_queue.h"

#include <algorithm>
#include <csignal>

namespace eka::pipe {

void WorkQueue::add(Task& task)
{
    {
        const std::lock_guard lock(mutex_);
        queue_.push_back(&task);
        task.phase = Task::Phase::queued;
        if (!stopped_ && queue_.size() > sleeping_ && workers_.size() < worker_limit_)
            start_worker();
    }
    added_.notify_one();
}

// A worker starts with every signal blocked, since the program's handlers expect its own threads.
void WorkQueue::start_worker()
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    try {
        workers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
        // Without a thread, finish() does the work.
    }
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

void WorkQueue::execute(Task& task, std::unique_lock<std::mutex>& lock)
{
    task.phase = Task::Phase::running;
    lock.unlock();
    task.run();
    lock.lock();
    task.phase = Task::Phase::idle;
    finished_.notify_all();
}

void WorkQueue::settle(Task& task, bool wanted)
{
    std::unique_lock lock(mutex_);
    if (task.phase == Task::Phase::queued) {
        queue_.erase(std::ranges::find(queue_, &task));
        task.phase = Task::Phase::idle;
        if (wanted)
            execute(task, lock);
    }
    finished_.wait(lock, [&] { return task.phase == Task::Phase::idle; });
}

void WorkQueue::work()
{
    std::unique_lock lock(mutex_);
    for (;;) {
        ++sleeping_;
        added_.wait(lock, [&] { return stopped_ || !queue_.empty(); });
        --sleeping_;
        if (stopped_)
            return;
        Task& task = *queue_.front();
        queue_.pop_front();
        execute(task, lock);
    }
}

void WorkQueue::stop()
{
    const std::lock_guard one_at_a_time(stop_mutex_);
    std::vector<std::thread> workers;
    {
        const std::lock_guard lock(mutex_);
        stopped_ = true;
        workers.swap(workers_);
    }
    added_.notify_all();
    for (std::thread& worker : workers)
        worker.join();
    const std::lock_guard lock(mutex_);
    stopped_ = false;
}

} // namespace eka::pipe
