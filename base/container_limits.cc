#include "base/container_limits.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

namespace zimo {
namespace {

namespace fs = std::filesystem;
constexpr double kNoLimit = 0x1p60;

// Version 2 of control groups keeps both numbers in one file, with "max" for no
// limit. Version 1 has a file for each, and -1.
double CoresAllowedBy(const fs::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : kNoLimit;
}

double BytesAllowedBy(const fs::path& group) {
  double bytes = 0;
  std::ifstream(group / "memory.max") >> bytes;
  std::ifstream(group / "memory.limit_in_bytes") >> bytes;
  return bytes > 0 ? bytes : kNoLimit;
}

// The least that the process's group allows, or any group above it.
double TightestLimit(const fs::path& root, const std::string& controller,
                     double (*allowed_by)(const fs::path&)) {
  double limit = kNoLimit;
  // Each line is "number:controllers:group". Version 2 names no controllers.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, names, group; std::getline(groups, number, ':') &&
                                         std::getline(groups, names, ':') &&
                                         std::getline(groups, group);) {
    std::vector<fs::path> mounts = {root / "sys/fs/cgroup"};
    if (std::error_code ignored; !names.empty()) {  // Its folder's name varies.
      const auto place = ("," + names + ",").find("," + controller + ",");
      if (place == std::string::npos) continue;
      mounts.assign(fs::directory_iterator(mounts[0], ignored), {});
    }
    for (fs::path folder : mounts) {
      for (const fs::path& name : fs::path(group)) {
        limit = std::min(limit, allowed_by(folder /= name.relative_path()));
      }
    }
  }
  return limit;
}

}  // namespace

std::optional<int> CpuQuota(const fs::path& root) {
  const double cores = TightestLimit(root, "cpu", CoresAllowedBy);
  if (cores == kNoLimit) return std::nullopt;
  return static_cast<int>(std::ceil(std::min(cores, 1e6)));
}

std::optional<std::int64_t> MemoryLimit(const fs::path& root) {
  const double bytes = TightestLimit(root, "memory", BytesAllowedBy);
  if (bytes == kNoLimit) return std::nullopt;
  return static_cast<std::int64_t>(bytes);
}

}  // namespace zimo
