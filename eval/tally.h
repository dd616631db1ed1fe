// Counts of the actions, scoring items and payments in many hands.

#ifndef ZIMO_EVAL_TALLY_H_
#define ZIMO_EVAL_TALLY_H_

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "env/action.h"
#include "env/rules/room_family.h"
#include "env/scoring/win.h"
#include "env/table/ledger.h"
#include "env/table/table.h"

namespace zimo {

class Tally {
 public:
  // A finished table, and what was played and paid at it.
  void AddHand(const Table& table, std::span<const Action> actions,
               std::span<const Payment> payments);
  Tally& operator+=(const Tally& other);
  bool operator==(const Tally&) const = default;

  std::int64_t hands() const { return hands_; }
  std::int64_t steps() const;

  // What some room of the family allows, and yet never happened.
  std::vector<std::string> Unseen(const RoomFamily& family) const;

  // Only what happened is listed.
  Json ToJson() const;

 private:
  std::int64_t hands_ = 0;
  std::int64_t drawn_ = 0;
  std::array<std::int64_t, kMaxActions> actions_ = {};
  std::map<std::string, std::int64_t> items_;  // By name.
  std::array<std::int64_t, kPaymentReasons> payments_ = {};
};

}  // namespace zimo

#endif  // ZIMO_EVAL_TALLY_H_
