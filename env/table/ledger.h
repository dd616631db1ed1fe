// The payments of one hand.

#ifndef ZIMO_ENV_TABLE_LEDGER_H_
#define ZIMO_ENV_TABLE_LEDGER_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "env/room.h"
#include "env/rules/working.h"
#include "env/tile.h"

namespace zimo {

using Scores = std::array<Points, kMaxPlayers>;

enum class PaidFor : std::uint8_t {
  kWin,
  kKong,
  kFollow,
  kJing,
  kLowerJing,
  kRefund,
  kReadyCheck,
  kSettlement,
};
inline constexpr int kPaymentReasons =
    static_cast<int>(PaidFor::kSettlement) + 1;

constexpr std::string_view PaidForName(PaidFor reason) {
  return std::array{
      "win",        "kong",   "follow",      "jing",
      "lower_jing", "refund", "ready_check", "settlement"}[static_cast<int>(
      reason)];
}

struct Payment {
  Seat from;
  Seat to;
  Points points;
  PaidFor reason;
  Working working = {};
};

class Ledger {
 public:
  Ledger() = default;
  // Each payment is also appended to `log`, if there is one.
  Ledger(const Room& room, std::vector<Payment>* log)
      : log_(log), base_points_(room.rules().base_points) {}

  const Scores& scores() const { return scores_; }

  // Whether payments are logged, and so need their working.
  bool explains() const { return log_ != nullptr; }

  // Amounts are before base points. A payment with no working is a fixed
  // amount, named for its reason.
  void Pay(Seat from, Seat to, Points amount, PaidFor reason,
           const Working* working = nullptr) {
    const Points points = amount * base_points_;
    scores_[from] -= points;
    scores_[to] += points;
    if (explains() && points != 0) Log(from, to, amount, reason, working);
  }

 private:
  void Log(Seat from, Seat to, Points amount, PaidFor reason,
           const Working* working);

  Scores scores_ = {};
  std::vector<Payment>* log_ = nullptr;
  int base_points_ = 1;
};

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_LEDGER_H_
