// The payments of one hand.

#ifndef ZIMO_ENV_TABLE_LEDGER_H_
#define ZIMO_ENV_TABLE_LEDGER_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "env/room.h"
#include "env/tile.h"

namespace zimo {

using Points = std::int64_t;
using Scores = std::array<Points, kMaxPlayers>;

enum class PaidFor : std::uint8_t { kWin, kKong, kFollow, kJing, kLowerJing };

constexpr std::string_view PaidForName(PaidFor reason) {
  return std::array{"win", "kong", "follow", "jing",
                    "lower_jing"}[static_cast<int>(reason)];
}

struct Payment {
  Seat from;
  Seat to;
  Points points;
  PaidFor reason;
};

class Ledger {
 public:
  Ledger() = default;
  // Each payment is also appended to `log`, if there is one.
  Ledger(const Room& room, std::vector<Payment>* log)
      : log_(log),
        base_points_(room.rules().base_points),
        players_(room.players()) {}

  const Scores& scores() const { return scores_; }

  // Amounts are before base points.
  void Pay(Seat from, Seat to, Points amount, PaidFor reason) {
    const Points points = amount * base_points_;
    scores_[from] -= points;
    scores_[to] += points;
    if (log_ != nullptr && points != 0) {
      log_->push_back({from, to, points, reason});
    }
  }

  void CollectFromAll(Seat to, Points amount, PaidFor reason) {
    for (Seat from = 0; from < players_; ++from) {
      if (from != to) Pay(from, to, amount, reason);
    }
  }

 private:
  Scores scores_ = {};
  std::vector<Payment>* log_ = nullptr;
  int base_points_ = 1;
  int players_ = 0;
};

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_LEDGER_H_
