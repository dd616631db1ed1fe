#include "env/hand/suit_table.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "env/hand/honour_runs.h"
#include "env/hand/rank_sweep.h"

namespace zimo {
namespace {

struct DistanceCell {
  static DistanceCell Start() {
    DistanceCell cell;
    cell.missing[0] = 0;
    return cell;
  }

  void Offer(const DistanceCell& from, ByteVector source_lanes, int lacking,
             int /*rank*/) {
    missing = Min(missing, Pick(from.missing, source_lanes) + Splat(lacking));
  }

  ByteVector missing = Splat(kOutOfReach);
};

using Sweep = RankSweep<DistanceCell>;

// Numbers the distinct sweeps that one rank can end in.
class SweepSet {
 public:
  int Number(const Sweep& sweep) {
    const auto [entry, added] = numbers_.try_emplace(sweep, sweeps_.size());
    if (added) sweeps_.push_back(sweep);
    return entry->second;
  }
  std::vector<Sweep> Take() && { return std::move(sweeps_); }

 private:
  static std::string_view Bytes(const Sweep& sweep) {
    return {reinterpret_cast<const char*>(&sweep), sizeof(sweep)};
  }
  struct ByBytes {
    std::size_t operator()(const Sweep& sweep) const {
      return std::hash<std::string_view>()(Bytes(sweep));
    }
    bool operator()(const Sweep& a, const Sweep& b) const {
      return Bytes(a) == Bytes(b);
    }
  };

  std::unordered_map<Sweep, int, ByBytes, ByBytes> numbers_;
  std::vector<Sweep> sweeps_;
};

// Appends one base-5 digit to every key: the sweep after a rank depends only
// on the sweep before it and the rank's count.
template <typename Number>
std::vector<Number> Extend(const std::vector<std::uint16_t>& sweep_of_key,
                           const SuitTable::Form& form, int rank,
                           std::vector<Sweep>& sweeps) {
  const bool present = ((form.ranks >> rank) & 1) != 0;
  const int copies = form.fifth_copies ? kUnlimitedCopies : kCopies;
  SweepSet reached;
  std::vector<Number> extended(sweep_of_key.size() * (kCopies + 1));
  std::vector<Number> successor(sweeps.size());
  Number* out = extended.data();
  for (int count = 0; count <= kCopies; ++count) {
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
      successor[i] = reached.Number(
          sweeps[i].Next(rank, count, present ? copies : 0, form.groups));
    }
    const Number* const next = successor.data();
    for (const std::uint16_t sweep : sweep_of_key) *out++ = next[sweep];
  }
  sweeps = std::move(reached).Take();
  return extended;
}

}  // namespace

SuitTable::SuitTable(Form form) : form_(form) {
  if (form.honour_runs) {
    ListHonours();
  } else {
    SweepRanks();
  }
  if (distances_.size() > 256) std::abort();  // A class is stored in one byte.
  short_suits_ =
      ShortSuits(form.ranks, [this](std::uint32_t key, unsigned full_ranks) {
        return Derive(key, full_ranks);
      });
}

void SuitTable::ListHonours() {
  std::map<std::array<char, kVectorLanes>, std::uint8_t> numbers;
  for (const ByteVector missing :
       EveryHonourDistance(form_.fifth_copies ? kUnlimitedCopies : kCopies,
                           form_.groups.pairs)) {
    const auto [entry, added] = numbers.try_emplace(
        std::bit_cast<std::array<char, kVectorLanes>>(missing),
        distances_.size());
    if (added) distances_.push_back(missing);
    classes_.push_back(entry->second);
  }
}

// Two million keys lead to only a few thousand distinct sweeps, so searching
// those and copying their numbers takes milliseconds.
void SuitTable::SweepRanks() {
  const Form& form = form_;
  const int last =
      std::max(static_cast<int>(std::bit_width(form.ranks)), 1) - 1;
  std::vector<Sweep> sweeps = {Sweep::Start()};
  std::vector<std::uint16_t> sweep_of_key = {0};
  for (int rank = 0; rank < last; ++rank) {
    sweep_of_key = Extend<std::uint16_t>(sweep_of_key, form, rank, sweeps);
  }
  classes_ = Extend<std::uint8_t>(sweep_of_key, form, last, sweeps);
  for (const Sweep& sweep : sweeps) {
    distances_.push_back(sweep.closed().missing);
  }
}

// A rank is wanted where adding it changes the distance.
SuitProfile SuitTable::Derive(std::uint32_t key, unsigned full_ranks) const {
  SuitProfile profile = {Missing(key), {}, {}};
  const unsigned addable = form_.ranks & ~full_ranks;
  const auto closer = [&](int rank) {
    const std::uint32_t step = kKeyOfRanks[addable & (1U << rank)];
    return profile.missing > Missing(key + step);
  };
#pragma GCC unroll 8
  for (int rank = 0; rank < 8; ++rank) {
    profile.wanted_low |= closer(rank) & Splat(1 << rank);
  }
  profile.wanted_high = closer(8) & 1;
  return profile;
}

const SuitTable& SuitTable::For(Form form) {
  static auto* const kMutex = new std::mutex;
  static auto* const kTables = new std::map<Form, SuitTable>;
  const std::scoped_lock lock(*kMutex);
  return kTables->try_emplace(form, form).first->second;
}

}  // namespace zimo
