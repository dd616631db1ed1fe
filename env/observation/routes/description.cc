// How networks and other programs find the fields of `routes`.

#include <cstddef>

#include "env/observation/routes.h"

namespace zimo {

Encoder RoutesEncoder() {
  using Struct = Routes;
  return {
      .name = "routes",
      .version = Routes::kVersion,
      .bytes = sizeof(Routes),
      .encode = EncodeRow<Routes, EncodeRoutes>,
      .inputs = {{"observation", 0, {sizeof(Routes)}},
                 {"context", offsetof(Routes, context), {sizeof(RouteContext)}},
                 {"choice",
                  offsetof(Routes, choices),
                  {sizeof(RouteChoice)},
                  /*per_choice=*/true}},
      .layout = {ZIMO_FIELD(context), ZIMO_FIELD(actions), ZIMO_FIELD(choices)},
      .counts_plain_wins = true};
}

Layout RouteContextLayout() {
  using Struct = RouteContext;
  return {ZIMO_FIELD(hand),
          ZIMO_FIELD(best_missing),
          ZIMO_FIELD(best_accepts),
          ZIMO_FIELD(best_worth),
          ZIMO_FIELD(win_value),
          ZIMO_FIELD(tiles_left),
          ZIMO_FIELD(turns_left),
          ZIMO_FIELD(dealer),
          ZIMO_FIELD(streak),
          ZIMO_FIELD(offer_seat),
          ZIMO_FIELD(offer_from_dealer),
          ZIMO_FIELD(robbing),
          ZIMO_FIELD(in_sea),
          ZIMO_FIELD(dealer_followed),
          ZIMO_FIELD(jing_shown),
          ZIMO_FIELD(unseen),
          ZIMO_FIELD(unseen_wilds),
          ZIMO_FIELD(bonus_hits),
          ZIMO_FIELD(seats_in),
          ZIMO_FIELD(locked),
          ZIMO_FIELD(declared),
          ZIMO_FIELD(barred),
          ZIMO_FIELD(purse),
          ZIMO_FIELD(wall_left),
          ZIMO_FIELD(round_wind),
          ZIMO_FIELD(present),
          ZIMO_FIELD(melds),
          ZIMO_FIELD(kongs),
          ZIMO_FIELD(discards),
          ZIMO_FIELD(honour_discards),
          ZIMO_FIELD(lately_central),
          ZIMO_FIELD(fewest_in_suit),
          ZIMO_FIELD(longest_melded_suit),
          ZIMO_FIELD(opponent_jing_shown),
          ZIMO_FIELD(opponent_declared),
          ZIMO_FIELD(opponent_purse),
          ZIMO_FIELD(opponent_wins),
          ZIMO_FIELD(same_void),
          ZIMO_FIELD(room),
          ZIMO_FIELD(spare_bytes)};
}

Layout RouteChoiceLayout() {
  using Struct = RouteExtrasOf<std::uint8_t>;
  Layout layout = ChoiceLayout();
  for (LayoutField field :
       {ZIMO_FIELD(pay), ZIMO_FIELD(complete_missing), ZIMO_FIELD(void_tiles),
        ZIMO_FIELD(discard_outs), ZIMO_FIELD(kongs), ZIMO_FIELD(paid_tiles),
        ZIMO_FIELD(is_void), ZIMO_FIELD(is_give), ZIMO_FIELD(is_ready),
        ZIMO_FIELD(tile_pay), ZIMO_FIELD(tile_is_marked), ZIMO_FIELD(tile_jing),
        ZIMO_FIELD(pung_fan)}) {
    field.offset += offsetof(RouteChoice, extras);
    layout.push_back(field);
  }
  return layout;
}

Layout RoomSummaryLayout() {
  using Struct = RoomSummary;
#define ZIMO_LIST_FIELD(name) ZIMO_FIELD(name),
  return {ZIMO_ROOM_SUMMARY(ZIMO_LIST_FIELD)};
#undef ZIMO_LIST_FIELD
}

}  // namespace zimo
