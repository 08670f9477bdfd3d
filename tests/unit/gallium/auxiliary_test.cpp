#include "gallium/auxiliary/suballocator.h"
#include "gallium/auxiliary/upload_ring.h"
#include "gallium/auxiliary/work_queue.h"

#include <atomic>
#include <gtest/gtest.h>
#include <random>

namespace eka::pipe {
namespace {

TEST(Suballocator, NeverOverlapsAndMergesBackIntoOneRange)
{
    constexpr u64 capacity = 1 << 16;
    Suballocator space(capacity);
    std::map<u64, u64> live;
    std::mt19937 random(1);
    for (int step = 0; step < 5000; ++step) {
        const u64 size = 1 + random() % 900, alignment = u64{1} << random() % 9;
        if (const auto offset = random() % 3 ? space.allocate(size, alignment) : std::nullopt) {
            ASSERT_EQ(*offset % alignment, 0);
            const auto next = live.lower_bound(*offset);
            ASSERT_LE(*offset + size, next == live.end() ? capacity : next->first);
            ASSERT_TRUE(next == live.begin() || std::prev(next)->first + std::prev(next)->second <= *offset);
            live[*offset] = size;
        } else if (!live.empty()) {
            const auto victim = std::next(live.begin(), static_cast<long>(random() % live.size()));
            space.release(victim->first, victim->second);
            live.erase(victim);
        }
    }
    for (const auto& [offset, size] : live)
        space.release(offset, size);
    EXPECT_TRUE(space.unused());
    EXPECT_EQ(space.allocate(capacity, 1), 0);
    EXPECT_FALSE(space.allocate(1, 1));
}

struct FakeDriver final : UploadRing::Driver {
    UploadRing::Chunk create_chunk(u64 size) override
    {
        auto buffer = std::make_shared<Buffer>();
        buffer->size = size;
        return {buffer, memory.emplace_back(size).data()};
    }
    bool has_finished(u64 serial) override { return serial <= finished; }

    std::vector<std::vector<std::byte>> memory;
    u64 finished = 0;
};

TEST(UploadRing, ReusesAChunkOnlyOnceItIsRetiredAndFinished)
{
    FakeDriver driver;
    UploadRing ring(driver);
    const auto fill_a_chunk = [&] { return ring.allocate(UploadRing::chunk_size - 8, 4).data; };
    const std::byte* first = fill_a_chunk();
    fill_a_chunk();
    EXPECT_NE(fill_a_chunk(), first);
    ring.retire(1);
    EXPECT_NE(fill_a_chunk(), first);
    driver.finished = 1;
    EXPECT_EQ(fill_a_chunk(), first);
}

TEST(UploadRing, AlignsToAnyNumberAndTakesAnySize)
{
    FakeDriver driver;
    UploadRing ring(driver);
    ring.allocate(5, 1);
    EXPECT_EQ(ring.allocate(1, 12).offset, 12);
    EXPECT_EQ(ring.allocate(1, 16).offset, 16);
    EXPECT_GE(ring.allocate(3 * UploadRing::chunk_size, 4).buffer->size, 3 * UploadRing::chunk_size);
}

TEST(WorkQueue, RunsEachFinishedTaskOnce)
{
    WorkQueue queue;
    std::atomic<int> runs = 0;
    std::vector<WorkQueue::Task> tasks(100, {[&] { ++runs; }});
    for (WorkQueue::Task& task : tasks)
        queue.add(task);
    for (WorkQueue::Task& task : tasks)
        queue.finish(task);
    EXPECT_EQ(runs, 100);
}

TEST(WorkQueue, AStopLosesNoTask)
{
    WorkQueue queue;
    std::atomic<int> runs = 0;
    WorkQueue::Task before{[&] { runs += 1; }}, after{[&] { runs += 10; }};
    queue.add(before);
    queue.stop();
    queue.add(after);
    queue.finish(before);
    queue.finish(after);
    EXPECT_EQ(runs, 11);
}

} // namespace
} // namespace eka::pipe
