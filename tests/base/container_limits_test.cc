#include "base/container_limits.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "gtest/gtest.h"

namespace zimo {
namespace {

using Files = std::map<std::string, std::string>;

// `limits` are files under /sys/fs/cgroup.
std::filesystem::path RootWith(const std::string& groups, const Files& limits) {
  auto root = std::filesystem::path(testing::TempDir()) / "container";
  std::filesystem::remove_all(root);
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << "\n";
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : limits) write("sys/fs/cgroup/" + name, text);
  return root;
}

std::optional<int> QuotaWith(const std::string& groups, const Files& limits) {
  return CpuQuota(RootWith(groups, limits));
}

TEST(MemoryLimitTest, ReadsBothVersions) {
  EXPECT_EQ(MemoryLimit(RootWith("0::/job", {{"memory.max", "8589934592"},
                                             {"job/memory.max", "max"}})),
            8589934592);
  EXPECT_EQ(MemoryLimit(RootWith("3:memory:/",
                                 {{"memory/memory.limit_in_bytes", "4096"}})),
            4096);
  EXPECT_EQ(MemoryLimit(RootWith("3:hugetlb,memory:/",
                                 {{"memory/memory.limit_in_bytes", "4096"}})),
            4096);
  EXPECT_EQ(MemoryLimit(RootWith("3:memory:/", {{"memory/memory.limit_in_bytes",
                                                 "9223372036854771712"}})),
            std::nullopt);
}

TEST(CpuQuotaTest, RoundsAContainersLimitUp) {
  EXPECT_EQ(QuotaWith("0::/", {{"cpu.max", "400000 100000"}}), 4);
  EXPECT_EQ(QuotaWith("0::/", {{"cpu.max", "150000 100000"}}), 2);
  EXPECT_EQ(QuotaWith("0::/", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuotaTest, TakesTheTightestOfNestedGroups) {
  EXPECT_EQ(QuotaWith("0::/pods/a/job", {{"pods/cpu.max", "800000 100000"},
                                         {"pods/a/cpu.max", "300000 100000"},
                                         {"pods/a/job/cpu.max", "max 100000"},
                                         {"pods/b/cpu.max", "100000 100000"}}),
            3);
}

TEST(CpuQuotaTest, ReadsVersionOneWhereOnlyTheContainersGroupIsMounted) {
  EXPECT_EQ(QuotaWith("5:cpuset:/docker/7f\n4:cpu,cpuacct:/docker/7f",
                      {{"cpu,cpuacct/cpu.cfs_quota_us", "250000"},
                       {"cpu,cpuacct/cpu.cfs_period_us", "50000"}}),
            5);
}

TEST(CpuQuotaTest, FindsVersionOneWhateverItsFolderIsCalled) {
  for (const std::string listed : {"cpuacct,cpu", "cpu,cpuacct", "cpu"}) {
    for (const std::string folder : {"cpu,cpuacct", "cpuacct,cpu", "cpu"}) {
      EXPECT_EQ(QuotaWith("5:memory:/other\n4:" + listed + ":/job",
                          {{folder + "/job/cpu.cfs_quota_us", "300000"},
                           {folder + "/job/cpu.cfs_period_us", "100000"},
                           {folder + "/other/cpu.cfs_quota_us", "100000"},
                           {folder + "/other/cpu.cfs_period_us", "100000"}}),
                3)
          << listed << " in " << folder;
    }
  }
}

TEST(CpuQuotaTest, FindsNoneWhereNoneIsSet) {
  EXPECT_EQ(QuotaWith("0::/", {{"cpu.max", "max 100000"}}), std::nullopt);
  EXPECT_EQ(QuotaWith("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"},
                                  {"cpu/cpu.cfs_period_us", "100000"}}),
            std::nullopt);
  EXPECT_EQ(QuotaWith("", {}), std::nullopt);
}

}  // namespace
}  // namespace zimo
