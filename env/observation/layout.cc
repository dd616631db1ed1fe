#include "env/observation/layout.h"

#include "env/observation/features.h"
#include "env/observation/planes.h"

namespace zimo {

Layout PlanesLayout() {
  using Struct = Planes;
  return {ZIMO_FIELD(hand),
          ZIMO_FIELD(face_up),
          ZIMO_FIELD(marks),
          ZIMO_FIELD(discard_counts),
          ZIMO_FIELD(melds),
          ZIMO_FIELD(rivers),
          ZIMO_FIELD(seat),
          ZIMO_FIELD(dealer),
          ZIMO_FIELD(streak),
          ZIMO_FIELD(tiles_left),
          ZIMO_FIELD(drawn),
          ZIMO_FIELD(replacement),
          ZIMO_FIELD(offer_tile),
          ZIMO_FIELD(offer_seat),
          ZIMO_FIELD(robbing),
          ZIMO_FIELD(indicator),
          ZIMO_FIELD(indicator_taken),
          ZIMO_FIELD(lower_indicator),
          ZIMO_FIELD(jing_roll),
          ZIMO_FIELD(dealer_followed),
          ZIMO_FIELD(players),
          ZIMO_FIELD(raised),
          ZIMO_FIELD(last_tile),
          ZIMO_FIELD(bonus_tiles),
          ZIMO_FIELD(bonus_mode),
          ZIMO_FIELD(dealer_doubles),
          ZIMO_FIELD(streak_bonus),
          ZIMO_FIELD(multiple_winners),
          ZIMO_FIELD(self_draw_bonus),
          ZIMO_FIELD(padding)};
}

Layout HandLayout() {
  using Struct = HandFeatures;
  return {ZIMO_FIELD(missing),       ZIMO_FIELD(accepts),
          ZIMO_FIELD(ready),         ZIMO_FIELD(accepted_kinds),
          ZIMO_FIELD(pung_accepts),  ZIMO_FIELD(chow_accepts),
          ZIMO_FIELD(pair_outs),     ZIMO_FIELD(kong_outs),
          ZIMO_FIELD(wait_worth),    ZIMO_FIELD(wait_mean),
          ZIMO_FIELD(wait_least),    ZIMO_FIELD(wait_most),
          ZIMO_FIELD(kinds),         ZIMO_FIELD(pairs),
          ZIMO_FIELD(triplets),      ZIMO_FIELD(fours),
          ZIMO_FIELD(runs),          ZIMO_FIELD(neighbours),
          ZIMO_FIELD(loose),         ZIMO_FIELD(run_outs),
          ZIMO_FIELD(honours),       ZIMO_FIELD(wilds),
          ZIMO_FIELD(melds),         ZIMO_FIELD(concealed_kongs),
          ZIMO_FIELD(suit_sizes),    ZIMO_FIELD(long_suit_outs),
          ZIMO_FIELD(longest_rank),  ZIMO_FIELD(rank_excess),
          ZIMO_FIELD(twin_held),     ZIMO_FIELD(twin_outs),
          ZIMO_FIELD(twins),         ZIMO_FIELD(near_twins),
          ZIMO_FIELD(linked_held),   ZIMO_FIELD(linked_outs),
          ZIMO_FIELD(live_triplets), ZIMO_FIELD(live_fours),
          ZIMO_FIELD(main_jing),     ZIMO_FIELD(second_jing)};
}

Layout ChoiceLayout() {
  using Struct = ChoiceFeatures;
  return {ZIMO_FIELD(hand),
          ZIMO_FIELD(missing_behind),
          ZIMO_FIELD(accepts_behind),
          ZIMO_FIELD(worth_behind),
          ZIMO_FIELD(kind),
          ZIMO_FIELD(concealed_kong),
          ZIMO_FIELD(win_value),
          ZIMO_FIELD(honour),
          ZIMO_FIELD(centre),
          ZIMO_FIELD(wild),
          ZIMO_FIELD(held),
          ZIMO_FIELD(unseen),
          ZIMO_FIELD(held_adjacent),
          ZIMO_FIELD(held_two_away),
          ZIMO_FIELD(unseen_adjacent),
          ZIMO_FIELD(unseen_two_away),
          ZIMO_FIELD(held_in_suit),
          ZIMO_FIELD(held_in_rank),
          ZIMO_FIELD(follows_dealer),
          ZIMO_FIELD(unseen_run_waits),
          ZIMO_FIELD(unseen_in_suit),
          ZIMO_FIELD(discarded),
          ZIMO_FIELD(discarded_nearby),
          ZIMO_FIELD(discarded_in_suit),
          ZIMO_FIELD(lately_in_suit),
          ZIMO_FIELD(melded_in_suit)};
}

Layout ContextLayout() {
  using Struct = ContextFeatures;
  return {ZIMO_FIELD(hand),
          ZIMO_FIELD(best_missing),
          ZIMO_FIELD(best_accepts),
          ZIMO_FIELD(best_worth),
          ZIMO_FIELD(win_value),
          ZIMO_FIELD(tiles_left),
          ZIMO_FIELD(turns_left),
          ZIMO_FIELD(players),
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
          ZIMO_FIELD(raised),
          ZIMO_FIELD(last_tile),
          ZIMO_FIELD(bonus_tiles),
          ZIMO_FIELD(bonus_hits),
          ZIMO_FIELD(lower_jing),
          ZIMO_FIELD(dealer_doubles),
          ZIMO_FIELD(streak_bonus),
          ZIMO_FIELD(multiple_winners),
          ZIMO_FIELD(self_draw_bonus),
          ZIMO_FIELD(present),
          ZIMO_FIELD(melds),
          ZIMO_FIELD(kongs),
          ZIMO_FIELD(discards),
          ZIMO_FIELD(honour_discards),
          ZIMO_FIELD(lately_central),
          ZIMO_FIELD(fewest_in_suit),
          ZIMO_FIELD(longest_melded_suit),
          ZIMO_FIELD(opponent_jing_shown)};
}

Layout FeaturesLayout() {
  using Struct = Features;
  return {ZIMO_FIELD(planes), ZIMO_FIELD(context), ZIMO_FIELD(actions),
          ZIMO_FIELD(choices)};
}

}  // namespace zimo
