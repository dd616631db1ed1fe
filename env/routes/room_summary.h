// A room as a network reads it: the rules that shape play, and what things pay.
// It is a part of the `routes` observation, made once with the Room. Amounts
// are as AmountByte gives them, in plain wins. docs/observations.md is the
// reference.

#ifndef ZIMO_ENV_ROUTES_ROOM_SUMMARY_H_
#define ZIMO_ENV_ROUTES_ROOM_SUMMARY_H_

#include <array>
#include <cstdint>

#include "env/routes/route_book.h"
#include "env/rules/compiled_rows.h"
#include "env/rules/rules.h"

namespace zimo {

// FIELD(name), so that the struct and its published layout follow from one
// list.
// clang-format off
#define ZIMO_ROOM_SUMMARY(FIELD)                                                   \
  FIELD(players) FIELD(kinds) FIELD(honour_kinds) FIELD(wild_kinds)                \
  FIELD(chows) FIELD(pungs) FIELD(direct_kongs) FIELD(added_kongs)                 \
  FIELD(discard_wins) FIELD(rob_kongs) FIELD(multiple_winners) FIELD(all_pay)      \
  FIELD(winner_leaves) FIELD(winner_is_locked) FIELD(must_win) FIELD(passing_bars) \
  FIELD(void_suit) FIELD(exchange) FIELD(late_ready_call) FIELD(ready_face_down)   \
  FIELD(plain_legality) FIELD(min_suit_tiles) FIELD(pair_258) FIELD(seven_pairs)   \
  FIELD(scattered_shapes) FIELD(sea_zone) FIELD(has_liability) FIELD(refunds_kongs)\
  FIELD(self_draw_pay) FIELD(feeder_pays) FIELD(dealer_pay) FIELD(bonus_pay)       \
  FIELD(silent_pay) FIELD(declared_pay) FIELD(pay_with_meld) FIELD(pay_with_four)  \
  FIELD(pay_with_kong) FIELD(direct_kong_pay) FIELD(concealed_kong_pay)            \
  FIELD(added_kong_pay) FIELD(ready_at_win_pay) FIELD(ready_at_end_pay)            \
  FIELD(void_fine) FIELD(jing_pay) FIELD(follow_pay) FIELD(purse)
// clang-format on

struct RoomSummary {
  // NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define ZIMO_DECLARE_BYTE(name) std::uint8_t name;
  ZIMO_ROOM_SUMMARY(ZIMO_DECLARE_BYTE)
#undef ZIMO_DECLARE_BYTE
};

struct RoomDigest {
  RoomDigest(const Rules& rules, const CompiledRows& rows,
             const RouteBook& routes);

  RoomSummary summary = {};
  // By kind: what settlements pay for one such tile, as an amount.
  std::array<std::uint8_t, kKinds> tile_pay = {};
  KindSet paid_kinds = 0;  // Those, and the marked tiles.
  // Whether wins depend on the lengths of suits, or on stacks of tiles.
  bool minds_suits_and_stacks = false;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_ROOM_SUMMARY_H_
