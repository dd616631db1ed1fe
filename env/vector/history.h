// How a table came to be as it is: where its hand started, and the actions
// since. Records and saved tables are made from this and not from a Table's
// memory, so they outlast any change to that.

#ifndef ZIMO_ENV_VECTOR_HISTORY_H_
#define ZIMO_ENV_VECTOR_HISTORY_H_

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <variant>

#include "base/random.h"
#include "base/status.h"
#include "env/action.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/room.h"
#include "env/table/deal.h"
#include "env/table/ledger.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "env/table/table_in_play.h"

namespace zimo {

// Each of 84 draws and 16 calls can lead to a discard and three answers, and
// each of 16 kongs to three more. The opening choices are 16 more, and a ready
// call may be offered before each draw. Fewer players take fewer actions.
inline constexpr int kMaxActionsInHand = 600;

// A snapshot, with the other seats' hands and the seed that deals the rest. The
// hands are kept so that the way to choose them can change.
struct SampledStart {
  // With hands that are likely.
  static StatusOr<SampledStart> From(const Room& room, const Snapshot& snapshot,
                                     std::uint64_t seed) {
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          Position::From(room, snapshot));
    ZIMO_ASSIGN_OR_RETURN(
        const HiddenHands hands,
        Table::LikelyHands(position, Random(StreamSeed(seed))));
    return SampledStart{snapshot, seed, hands};
  }

  Snapshot snapshot;
  std::uint64_t seed = 0;
  HiddenHands hands = {};
};
using HandStart = std::variant<Deal, SampledStart>;

inline StatusOr<Table> StartTable(const Room& room, const HandStart& start) {
  const auto* sampled = std::get_if<SampledStart>(&start);
  if (sampled == nullptr) return Table(room, std::get<Deal>(start));
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        Position::From(room, sampled->snapshot));
  Random random(StreamSeed(sampled->seed));
  return Table::FromPosition(position, sampled->hands, random);
}

class HandLog {
 public:
  const HandStart& start() const { return start_; }
  std::span<const Action> actions() const { return {actions_.data(), size_}; }

  void Restart(const HandStart& start) {
    start_ = start;
    size_ = 0;
  }
  void Add(Action action) {
    assert(size_ < kMaxActionsInHand);
    actions_[size_++] = action;
  }

 private:
  HandStart start_;
  std::uint16_t size_ = 0;
  std::array<Action, kMaxActionsInHand> actions_;
};

// The hand in progress, and the last that ended.
class History {
 public:
  HandLog& current() { return logs_[current_]; }
  const HandLog& current() const { return logs_[current_]; }
  // Null until a hand has ended.
  const HandLog* ended() const {
    return any_ended_ ? &logs_[1 - current_] : nullptr;
  }

  // The current hand becomes the ended one. Restart current() afterwards.
  void EndHand() {
    current_ = 1 - current_;
    any_ended_ = true;
  }

 private:
  int current_ = 0;
  bool any_ended_ = false;
  std::array<HandLog, 2> logs_;
};

enum class WhichHand : std::uint8_t { kCurrent, kEnded };

}  // namespace zimo

#endif  // ZIMO_ENV_VECTOR_HISTORY_H_
