#include "base/thread_pool.h"

#include <chrono>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

namespace zimo {
namespace {

TEST(ThreadPoolTest, EachRunCoversEveryItemOnce) {
  for (const int threads : {1, 2, 5, kMaxThreads}) {
    ThreadPool pool(threads);
    std::vector<int> items(37);
    for (int round = 1; round <= 300; ++round) {
      pool.Run([&](int worker) {
        const auto [begin, end] = pool.Share(worker, 37);
        for (int i = begin; i < end; ++i) ++items[i];
      });
      ASSERT_EQ(items, std::vector<int>(37, round)) << threads;
    }
  }
}

TEST(ThreadPoolTest, TheCallerIsWorkerZeroAndOtherCoresAreUsed) {
  ThreadPool pool(2);
  std::vector<std::thread::id> ids(2);
  pool.Run([&](int worker) { ids[worker] = std::this_thread::get_id(); });
  EXPECT_EQ(ids[0], std::this_thread::get_id());
  EXPECT_EQ(ids[1] != ids[0], AvailableCores() > 1);
}

TEST(ThreadPoolTest, ThreadsThatHaveGoneToSleepAreWoken) {
  const auto outlast_the_spin = [] {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  };
  ThreadPool pool(2);
  int runs = 0;
  for (int round = 1; round <= 5; ++round) {
    pool.Run([&](int worker) {
      if (worker == 0) return;
      outlast_the_spin();
      ++runs;
    });
    EXPECT_EQ(runs, round);
    outlast_the_spin();
  }
}

}  // namespace
}  // namespace zimo
