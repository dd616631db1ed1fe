// Relabels the suits. In most rooms play is the same under any relabelling, so
// one decision gives a learner six examples.
//
//   for (const SuitOrder order : SuitSymmetries(rules)) {
//     ZIMO_RETURN_IF_ERROR(order.PermuteRow(encoder, row, permuted_row));
//     order.PermuteMask(mask, permuted_mask);
//     const Action permuted_action = order.Of(action);
//   }

#ifndef ZIMO_ENV_OBSERVATION_SUIT_ORDER_H_
#define ZIMO_ENV_OBSERVATION_SUIT_ORDER_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/status.h"
#include "env/action.h"
#include "env/observation/encoder.h"
#include "env/rules/rules.h"
#include "env/tile.h"

namespace zimo {

struct SuitOrder {
  Tile Of(Tile tile) const {
    return tile < kEast ? kRanks * becomes[GroupOf(tile)] + RankOf(tile) : tile;
  }
  Action Of(Action action) const {
    return *Action::Find(action.kind(), Of(action.tile()));
  }

  // Neither allocates, and `to` must not overlap `from`. A row of `routes` or
  // `features` keeps each choice's look-ahead as it was, even where that
  // settled a tie by the order of the suits.
  void PermuteMask(std::span<const std::uint8_t> from,
                   std::span<std::uint8_t> to) const;
  Status PermuteRow(const Encoder& encoder, const std::uint8_t* from,
                    std::uint8_t* to) const;

  bool operator==(const SuitOrder&) const = default;

  std::array<int, kSuits> becomes = {0, 1, 2};  // By suit: m, p and s.
};

// The orders that change nothing in these rules. The first leaves each suit as
// it is.
std::vector<SuitOrder> SuitSymmetries(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_SUIT_ORDER_H_
